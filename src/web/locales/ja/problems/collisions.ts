export const collisionsProblems = {}
