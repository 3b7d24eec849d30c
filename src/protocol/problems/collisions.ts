export const collisionsProblems = {
  gitTooOldForConflicts: 'Finding conflicts takes git 2.38 or later, and this machine has {{version}}. Upgrade git.',
  conflictsHostOffline: 'The machine {{name}}, which has this work, is not connected.',
  conflictsPending: 'Git is still trying the merges.',
  notUpdated:
    'Thorp could not bring this task up to date with {{base}}. Its work is as it was, and the next merge brings another try.',
  draftRefused:
    'The check failed, but the forge would not make pull request #{{number}} a draft. It can still be merged.',
} as const
