export const compareProblems = {}
