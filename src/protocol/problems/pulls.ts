export const pullProblems = {} as const
