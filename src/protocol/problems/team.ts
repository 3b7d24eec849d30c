export const teamProblems = {} as const
