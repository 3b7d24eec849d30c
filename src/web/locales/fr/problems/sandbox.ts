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
  chosenOnMachine:
    'Une machine rattachée n’accepte pas ce choix de son hub. Sur cette machine, accordez votre confiance au dossier dans la CLI, et nommez les fichiers dans .worktreeinclude.',
  fileNotProposed: '{{path}} ne fait pas partie des fichiers proposés. Nommez-le plutôt dans .worktreeinclude.',
  choiceNeedsOwnAgent:
    'Un modèle ou un effort se choisit pour un seul de vos agents Claude Code ou Codex. Mentionnez-en exactement un.',
  modelNotOffered: 'La CLI de @{{handle}} ne propose pas le modèle {{name}}. Choisissez l’un de ceux-ci :',
  effortNotOffered:
    'Le modèle de @{{handle}} n’a pas d’effort {{name}}. Omettez-le, ou choisissez-en un qu’il propose.',
  checkSandbox: 'Un bac à sable peut démarrer.',
} as const
