export const collisionsProblems = {
  gitTooOldForConflicts:
    'Il faut git 2.38 ou plus récent pour trouver les conflits, et cette machine a la version {{version}}. Mettez git à jour.',
  conflictsHostOffline: 'La machine {{name}}, qui détient ce travail, n’est pas connectée.',
  conflictsPending: 'Git essaie encore les fusions.',
  notUpdated:
    'Thorp n’a pas pu mettre cette tâche à jour avec {{base}}. Son travail est intact, et Thorp réessaiera à la prochaine fusion.',
  draftRefused:
    'La vérification a échoué, mais la forge a refusé de passer la pull request #{{number}} en brouillon. Elle peut encore être fusionnée.',
} as const
