export const checkTexts = {
  checkHost: 'La machine {{name}} est connectée.',
  checkCli: '{{name}} est installé et connecté.',
  checkNoCli:
    'Aucun agent de code n’est installé et connecté sur cette machine. Configurez-en un, ou essayez « thorp demo ».',
  checkHandle: 'Le message mentionne @{{handle}}.',
  checkAgents: 'Agents de #{{channel}} : {{handles, words}}.',
  checkNoAgents: '#{{channel}} n’a pas d’agent. Ajoutez-en un, puis mentionnez-le.',
  checkNoMention:
    'Le message ne mentionne aucun agent, et les agents n’agissent que sur mention. Renvoyez-le avec @{{handle}}.',
  checkQuoted:
    '@{{handle}} figure dans du code ou une citation, où il ne réveille personne. Mentionnez-le dans le texte.',
  checkNotWoken:
    'Le message n’a pas réveillé @{{handle}} à son envoi : ni une modification ni l’ajout ultérieur d’un agent ne réveillent personne. Renvoyez-le.',
  checkNotPerson: 'Ici, seuls les messages des personnes réveillent les agents.',
  checkWorktree: 'Des worktrees peuvent être créés à partir de {{folder}}.',
  checkNoRequest: 'Rien n’attend l’intervention d’une personne.',
  checkWaiting: '{{name}} attend {{owner}} : {{summary}}. Répondez sur sa carte, ou consultez « thorp desk ».',
  checkQueuedBehind: '@{{handle}} passera après une exécution précédente. Attendez-la, ou arrêtez-la.',
  checkQueuedFull:
    '@{{handle}} attend une place libre, car le maximum d’exécutions ({{max, number}}) est atteint. Arrêtez-en une, ou augmentez THORP_MAX_RUNS.',
  checkPreparing: '@{{handle}} prépare son worktree. Une commande de préparation peut ralentir cette étape.',
  checkWorking: '@{{handle}} travaille, et répondra quand il aura fini. Ouvrez l’exécution pour le suivre.',
  checkRetrying: '@{{handle}} ne parvient pas à joindre son modèle et réessaie. Attendez, ou arrêtez l’exécution.',
  checkUnknown: 'La CLI de @{{handle}} n’a pas dit ce qu’elle fait. Si cela dure, arrêtez l’exécution et relancez-la.',
  checkPublishing: '@{{handle}} a terminé, et son travail est en cours d’enregistrement.',
  checkReplied: '@{{handle}} a répondu.',
} as const
