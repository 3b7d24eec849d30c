export const schedulesProblems = {
  noSuchSchedule: 'La planification {{id}} n’existe pas. Consultez « thorp schedule list ».',
  cronInvalid:
    '« {{cron}} » n’est pas une expression cron. Indiquez minute, heure, jour, mois et jour de la semaine, comme « 0 9 * * MON-FRI ».',
  cronNever: 'Aucune date ne correspond à « {{cron}} ». Vérifiez le jour et le mois.',
  tooManySchedules: 'Vous avez atteint la limite de {{most, number}} planifications. Supprimez-en d’abord une.',
  scheduleWakesNobody: 'Le texte ne mentionne aucun agent de #{{channel}} et ne lancerait donc rien. Mentionnez-en un.',
  scheduleBusy:
    'Sa dernière exécution n’est pas terminée, et une planification ne s’exécute jamais deux fois en même temps.',
  scheduleKeptFailing:
    'La planification « {{excerpt}} » est en pause après {{times, number}} échecs de suite. Corrigez la cause, puis reprenez-la.',
  scheduleLostAgent:
    'La planification « {{excerpt}} » est en pause, car son agent a quitté le canal. Mentionnez-en un autre, puis reprenez-la.',
  scheduleArchived:
    'La planification « {{excerpt}} » est en pause, car son canal a été archivé. Reprenez-la une fois le canal rétabli.',
  scheduleOwnerLeft:
    'La planification « {{excerpt}} » est en pause, car {{name}} a perdu sa place dans le canal. Tout membre peut en faire une copie.',
} as const
