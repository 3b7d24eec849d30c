export const dependenciesProblems = {} as const
