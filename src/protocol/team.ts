import type { Problem } from './problem.ts'

/** The one `owner` runs the hub. An `admin` also invites and revokes members, and manages the channels that they see. */
export type Role = 'owner' | 'admin' | 'member'
export const grantableRoles = ['admin', 'member'] as const

export interface Invitation {
  id: string
  name: string
  role: (typeof grantableRoles)[number]
  invitedBy: string
  expiresAt: number
}

/** A signed-in browser, or an API token. */
export interface Device {
  id: string
  kind: 'browser' | 'token'
  name: string
  createdAt: number
  /** To the hour. */
  usedAt: number
  /** It is the one that made this call. */
  current: boolean
}

/** How a person gets back into their private channels after being signed in again. */
export interface Recovery {
  /** When their recovery code was made, if they have one. */
  codeMadeAt: number | null
  /** The channels that are shut to them, unnamed. One with no member left opens by itself, at `opensAt`. */
  lockouts: { opensAt: number | null }[]
}

/** What a host says of itself. Only its owner, on that machine, can change it. */
export interface HostProfile {
  version: string
  /** The ids of people whose mentions run at an agent's own level. Anyone else's ask the owner. */
  trusted: string[]
  /** The hub is told of its owner's own sessions. */
  summaries: boolean
  /** Through the hub, its owner can type into those sessions, start terminals and search past sessions. */
  terminals: boolean
}

/** The other machines that are revoked with this one. */
export function joinedThrough<Machine extends { id: string; origins: string[] }>(
  all: Machine[],
  id: string,
): Machine[] {
  const ids = new Set([id])
  for (const ended of ids) for (const other of all) if (other.origins.includes(ended)) ids.add(other.id)
  return all.filter((other) => other.id !== id && ids.has(other.id))
}

/** What `thorp join` gets. */
export interface Membership {
  hostId: string
  personId: string
  name: string
  /** Opens the host's link, and nothing else. */
  hostToken: string
  /** The person's own, for the command line. */
  token: string
}

/** How a machine stands with the hub that it has joined. */
export interface TeamStatus {
  url: string
  connected: boolean
  problem: Problem | null
}
