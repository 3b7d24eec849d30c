export const collisionsProblems = {
  gitTooOldForConflicts: 'Finding conflicts takes git 2.38 or later, and this machine has {{version}}. Upgrade git.',
  conflictsHostOffline: 'The machine {{name}}, which has this work, is not connected.',
  conflictsPending: 'Git is still trying the merges.',
  notUpdated:
    'Thorp could not bring this task up to date with {{base}}. Its work is unchanged, and Thorp tries again after the next merge.',
  draftRefused:
    'The check failed, but the forge would not make pull request #{{number}} a draft. It can still be merged.',
} as const
