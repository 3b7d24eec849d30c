import type { Agent, Channel, Message } from '../protocol/model.ts'
import { type Problem, ProblemError } from '../protocol/problem.ts'
import type { Role } from '../protocol/team.ts'
import type { Buddy } from '../protocol/village.ts'

export interface PersonPrincipal {
  type: 'person'
  id: string
  role: Role
  /** Absent for the command line on the hub's own machine. */
  deviceId?: string
  /** The machine whose command line is calling. */
  hostId?: string
}

/** A run's calls of Thorp's tools. It is never made from an HTTP call. */
export interface RunPrincipal {
  type: 'run'
  channelId: string
  /** Every channel that its agent is in. */
  memberOf: string[]
}

/** A machine's link. It can make only the calls of `hosts/calls.ts`, about its own sessions. */
interface HostPrincipal {
  type: 'host'
  id: string
  deviceId: string
}

/** `refusal` says why its token no longer works, where that is known. */
interface Anonymous {
  type: 'anonymous'
  refusal?: Problem
}

export type Principal = PersonPrincipal | RunPrincipal | HostPrincipal | Anonymous

export type Action =
  /** Anything that every signed-in person may do. */
  | { to: 'use' }
  /** Anything that concerns the hub's process or machine. */
  | { to: 'administer' }
  /** Inviting, revoking or changing somebody who has this role. */
  | { to: 'oversee'; role: Role }
  | { to: 'read' | 'post' | 'manage'; channel: Channel }
  /** Changing an agent's settings, publishing its work, acting on a session. */
  | { to: 'control'; ownerId: string }
  /** `seat` is the agent whose request or raw tool output it is, while that is in its `channel`. */
  | { to: 'answer' | 'inspect'; ownerId: string; seat?: { agent: Agent; channel: Channel }; channel?: Channel }
  | { to: 'view'; buddy: Pick<Buddy, 'ownerId' | 'sharedWith'> }
  | { to: 'edit'; message: Message }
  | { to: 'delete'; message: Message; channel: Channel }

const RANKS: Record<Role, number> = { member: 0, admin: 1, owner: 2 }

function personMay(person: PersonPrincipal, action: Action): boolean {
  const { id, role } = person
  switch (action.to) {
    case 'use':
      return true
    case 'administer':
      return role === 'owner'
    case 'oversee':
      return RANKS[role] > RANKS[action.role]
    case 'read':
      return !action.channel.private || action.channel.memberIds.includes(id)
    case 'post':
      return action.channel.memberIds.includes(id)
    case 'manage':
      if (action.channel.direct) return false
      return action.channel.ownerId === id || (role !== 'member' && personMay(person, { ...action, to: 'read' }))
    case 'control':
      return action.ownerId === id
    case 'answer':
    case 'inspect': {
      const { to, ownerId, seat, channel } = action
      if (channel && !personMay(person, { to: 'read', channel })) return false
      const granted = to === 'answer' ? seat?.agent.answerers.includes(id) : seat?.agent.openOutput
      return ownerId === id || (granted === true && seat?.channel.memberIds.includes(id) === true)
    }
    case 'view':
      return action.buddy.ownerId === id || action.buddy.sharedWith.includes(id)
    case 'edit':
      return action.message.kind === 'person' && action.message.authorId === id
    case 'delete':
      return action.message.authorId === id || personMay(person, { to: 'manage', channel: action.channel })
  }
}

function runMay({ channelId, memberOf }: RunPrincipal, action: Action): boolean {
  switch (action.to) {
    case 'read':
      // What a run reads may end up in its reply, so a private channel is read only from within.
      return action.channel.id === channelId || (!action.channel.private && memberOf.includes(action.channel.id))
    case 'post':
      return action.channel.id === channelId
    default:
      return false
  }
}

/** The one place that decides who may do what. */
export function may(principal: Principal, action: Action): boolean {
  if (principal.type === 'anonymous' || principal.type === 'host') return false
  return principal.type === 'person' ? personMay(principal, action) : runMay(principal, action)
}

export function authorize(principal: Principal, action: Action): void {
  if (may(principal, action)) return
  if (action.to === 'post' && principal.type === 'person')
    throw new ProblemError('notMember', { name: action.channel.name })
  throw new ProblemError(principal.type === 'anonymous' ? 'signedOut' : 'forbidden')
}
