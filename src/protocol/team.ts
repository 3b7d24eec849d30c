export type * from './team-shapes.ts'

export const grantableRoles = ['admin', 'member'] as const

/** What a machine's owner can trust a hub with. Each is otherwise confirmed on the machine; see docs/security.md. */
export const powers = ['answers', 'runs', 'setup', 'merges'] as const
export type Power = (typeof powers)[number]

/** The other machines that are revoked with this one. */
export function joinedThrough<Machine extends { id: string; origins: string[] }>(
  all: Machine[],
  id: string,
): Machine[] {
  const ids = new Set([id])
  for (const ended of ids) for (const other of all) if (other.origins.includes(ended)) ids.add(other.id)
  return all.filter((other) => other.id !== id && ids.has(other.id))
}
