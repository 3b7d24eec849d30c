export const gitProblems = {} as const
