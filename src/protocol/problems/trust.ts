export const trustProblems = {} as const
