export const schedulesProblems = {}
