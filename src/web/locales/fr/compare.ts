export const compare = {
  compare: {
    title: 'Comparaison',
    open: 'Comparer',
    hint: 'Chaque agent travaille de son côté, et seul celui que vous choisissez est publié',
    held: 'Seul le travail choisi sera publié.',
    decided: 'Le travail de @{{handle}} a été choisi.',
    missing: 'Impossible d’afficher cette comparaison',
    view: 'Quoi comparer',
    replies: 'Réponses',
    changes: 'Diffs',
    noChange: 'Aucune modification',
    choose: 'Choisir',
    chosen: 'Choisi',
    notChosen: 'Non choisi',
    confirm: 'Choisir le travail de @{{handle}} ?',
    publishes:
      'Il est publié et les autres tâches sont fermées. Leur travail reste sur leurs branches, vous pouvez donc encore changer d’avis.',
    publishesNothing:
      'Il n’a rien modifié, donc rien n’est publié. Les autres tâches sont fermées et leur travail reste sur leurs branches.',
    replaces:
      'Il est publié à la place du travail de @{{handle}}. Si celui-ci a une pull request ouverte, elle est fermée.',
    check: { none: 'Non lancée', running: 'En cours', passed: 'Réussie', failed: 'Échec' },
  },
} as const
