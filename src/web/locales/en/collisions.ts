export const collisions = {}
