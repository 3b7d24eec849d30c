export const pulls = {}
