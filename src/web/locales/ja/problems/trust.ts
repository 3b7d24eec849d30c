export const trustProblems = {}
