export const collisionsProblems = {} as const
