export const socialProblems = {} as const
