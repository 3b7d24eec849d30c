export const externalProblems = {} as const
