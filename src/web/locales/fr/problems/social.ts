export const socialProblems = {}
