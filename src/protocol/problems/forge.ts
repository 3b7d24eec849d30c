export const forgeProblems = {} as const
