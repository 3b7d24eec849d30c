export const takeoverProblems = {
  takenOver: '{{name}} a pris la main sur cette tâche, @{{handle}} a donc été arrêté. Son travail est enregistré.',
  handedBack: '{{name}} a rendu la main. Les fichiers modifiés sont enregistrés avec la tâche.',
  taskTaken: '{{name}} a pris la main sur cette tâche. Réessayez quand la main aura été rendue.',
  taskNotYours: 'Aucun de vos agents n’a travaillé sur cette tâche. Mentionnez d’abord l’un des vôtres dans son fil.',
  taskOver:
    'Cette tâche est fusionnée, ou son canal a changé de dépôt. Mentionnez un agent pour en commencer une autre.',
  taskElsewhere:
    'Le dernier travail sur cette tâche est sur une autre machine et n’est pas poussé. Publiez-le d’abord là-bas.',
  takeoverUnfit:
    '@{{handle}} est un agent ACP, sans terminal où continuer. Ouvrez plutôt la tâche dans un shell ou un éditeur.',
  terminalOfTask: 'Cette session appartenait à une tâche. Pour la poursuivre, reprenez la main sur cette tâche.',
  terminalIsShell: 'C’est un simple shell, sans agent pour recevoir un message. Tapez dans son terminal.',
  adopted:
    '{{name}} a importé cette tâche d’une session de {{provider}}. Mentionnez @{{handle}} dans son fil pour continuer.',
  adoptInTask: 'Cette session fait déjà partie d’une tâche. Continuez dans le fil de celle-ci.',
  adoptOtherRepository:
    'Cette session travaille dans {{folder}}, et le canal dans {{repository}}. Choisissez un canal du même dépôt.',
  adoptNoAgent:
    'Vous n’avez pas d’agent {{provider}} sur la machine de cette session dans #{{channel}}. Ajoutez-en un d’abord.',
  adoptChanged: 'Le dossier a changé depuis votre aperçu. Regardez de nouveau ce qui est copié.',
} as const
