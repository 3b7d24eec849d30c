import * as z from 'zod'
import { flag, Problem, text, texts, time } from './shape.ts'
import { grantableRoles, powers } from './team.ts'

/** The one `owner` runs the hub. An `admin` also invites and revokes members, and manages the channels that they see. */
export const Role = z.enum(['owner', 'admin', 'member'])
export type Role = z.infer<typeof Role>

export const Invitation = z.object({
  id: text,
  name: text,
  role: z.enum(grantableRoles),
  invitedBy: text,
  expiresAt: time,
})
export type Invitation = z.infer<typeof Invitation>

/** A signed-in browser, or an API token. */
export const Device = z.object({
  id: text,
  kind: z.enum(['browser', 'token']),
  name: text,
  /** The machine whose command line has this token. It ends only with that machine. */
  hostId: text.nullable(),
  createdAt: time,
  /** To the hour. */
  usedAt: time,
  /** It is the one that made this call. */
  current: flag,
})
export type Device = z.infer<typeof Device>

/** How a person gets back into their private channels after being signed in again. */
export const Recovery = z.object({
  /** When their recovery code was made, if they have one. */
  codeMadeAt: time.nullable(),
  /**
   * The channels that they are locked out of, without their names. One with no other member opens by itself at
   * `opensAt`.
   */
  lockouts: z.array(z.object({ opensAt: time.nullable() })),
})
export type Recovery = z.infer<typeof Recovery>

/** What a host says of itself. Only its owner, on that machine, can change it. */
export const HostProfile = z.object({
  version: text,
  /** The ids of people whose mentions run at the agent's own permission level. Anyone else's mentions run at `ask`. */
  trusted: texts,
  /** The hub is told of its owner's own sessions. */
  summaries: flag,
  /** Through the hub, its owner can type into those sessions, start terminals and search past sessions. */
  terminals: flag,
  /** What it does for the hub without its owner's confirmation on the machine. */
  trustedWith: z.array(z.enum(powers)),
})
export type HostProfile = z.infer<typeof HostProfile>

/** What `thorp join` gets. */
export const Membership = z.object({
  hostId: text,
  personId: text,
  name: text,
  /** Lets the host open its link to the hub, and nothing else. */
  hostToken: text,
  /** The person's own token, for the command line. */
  token: text,
})
export type Membership = z.infer<typeof Membership>

/** How a machine stands with the hub that it has joined. */
export const TeamStatus = z.object({
  url: text,
  connected: flag,
  problem: Problem.nullable(),
})
export type TeamStatus = z.infer<typeof TeamStatus>
