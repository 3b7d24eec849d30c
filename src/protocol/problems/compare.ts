export const compareProblems = {} as const
