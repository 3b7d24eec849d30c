export const tasks = {
  task: {
    open: 'Ouvrir la tâche',
    untitled: 'Tâche',
    missing: 'Cette tâche est introuvable',
    state: { working: 'En cours', 'needs-you': 'Vous attend', review: 'À relire', done: 'Terminée' },
    tab: { conversation: 'Conversation', changes: 'Modifications', runs: 'Exécutions' },
    thread: 'Aller au fil',
    worktree: 'Worktree',
    publish: 'Publier',
    publishAnyway: 'Publier quand même',
    unpushed: 'Ce travail est enregistré sur sa machine et n’a pas été poussé.',
    partlyPushed: 'Le dernier travail est enregistré sur sa machine et n’a pas été poussé.',
    unpushedBadge: 'Travail non poussé',
    mergeUnpushed:
      'Cette tâche a du travail enregistré qui n’a pas été poussé. Fusionner maintenant le laisse de côté.',
    runPart_one: 'Cette exécution a modifié {{count, number}} fichier',
    runPart_other: 'Cette exécution a modifié {{count, number}} fichiers',
    viewPart: 'Voir sa part',
    empty: 'Cette tâche n’a rien modifié.',
  },
} as const
