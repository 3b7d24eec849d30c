export const sandboxProblems = {
  sandboxMissing:
    'Aucun bac à sable ne peut démarrer sur cette machine, car il manque bubblewrap ou socat. Lancez « {{command}} ».',
  sandboxForbidden:
    'Aucun bac à sable ne peut démarrer sur cette machine, car les espaces de noms utilisateur sont désactivés. Activez-les avec « {{command}} ».',
  sandboxRefused:
    'Aucun bac à sable ne peut démarrer sur cette machine, car bubblewrap n’a pas le droit d’en créer ici. Dans un conteneur, démarrez celui-ci avec « --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined ».',
  temporaryTaken:
    'Le bac à sable a besoin du dossier {{folder}}, qui appartient à un autre utilisateur. Supprimez-le, puis réessayez.',
  deniedUnattended: 'Personne ne pouvait approuver pendant cette exécution. Ces étapes ont donc été refusées :',
  unattendedAsk:
    'Le niveau ask attend une personne, et ne peut donc pas être sans surveillance. Choisissez sandbox, read, edit ou run.',
  approvedOnceOnly: 'Cette demande ne peut être approuvée qu’une fois, et non pour sa tâche.',
  onlyHostsKept: 'Seul un hôte peut être conservé pour le canal. Autorisez plutôt ceci pour la tâche.',
  noSuchGrant: 'Cette tâche n’a pas d’autorisation {{id}}. Elle a peut-être déjà pris fin.',
  checkSandbox: 'Un bac à sable peut démarrer.',
} as const
