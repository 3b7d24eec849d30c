export const acpProblems = {} as const
