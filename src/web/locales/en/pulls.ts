export const pulls = {} as const
