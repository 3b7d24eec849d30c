export const terminalProblems = {} as const
