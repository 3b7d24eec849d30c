export const dependenciesProblems = {}
