export const storageProblems = {
  diskFull: 'The disk is full, or its quota is used up. Free some space on the machine where this ran, then try again.',
  diskBudgetInvalid: 'THORP_DISK_GB is "{{value}}". Set it to a number of gigabytes, such as 20.',
  keptInUse: 'A run or a session is using it. It can be removed once that has ended.',
  keptProcess: 'A program is running in it (process {{pid}}). It can go once that has ended or left the folder.',
  keptSpare: 'It is kept ready, so that the next run starts at once.',
  keptUnsaved: 'It has changes that are in no commit. Commit or delete them, then clean again.',
  keptOffBranch: 'It has commits that are on no branch of your repository. Put them on one, then clean again.',
  keptLocked: 'It is locked. Run "git worktree unlock" on it, then clean again.',
  keptUnchecked: 'Thorp cannot tell whether it holds work. Look through it, and delete it yourself if it holds none.',
} as const
