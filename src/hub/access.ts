import type { Channel, Message } from '../protocol/model.ts'
import { ProblemError } from '../protocol/problem.ts'

export interface PersonPrincipal {
  type: 'person'
  id: string
  role: 'owner' | 'admin' | 'member'
  /** Absent for the command line on the hub's own machine. */
  deviceId?: string
}

/** A run's calls of Thorp's tools. It is never made from an HTTP call. */
export interface RunPrincipal {
  type: 'run'
  channelId: string
  /** Every channel that its agent is in. */
  memberOf: string[]
}

export type Principal = PersonPrincipal | RunPrincipal | { type: 'anonymous' }

export type Action =
  /** Anything that every signed-in person may do. */
  | { to: 'use' }
  | { to: 'administer' }
  | { to: 'read' | 'post' | 'manage'; channel: Channel }
  /** Changing an agent's settings, answering its requests, publishing its work, reading its raw tool output. */
  | { to: 'control'; ownerId: string }
  | { to: 'edit'; message: Message }
  | { to: 'delete'; message: Message; channel: Channel }

function personMay(person: PersonPrincipal, action: Action): boolean {
  const { id, role } = person
  switch (action.to) {
    case 'use':
      return true
    case 'administer':
      return role === 'owner'
    case 'read':
      return !action.channel.private || action.channel.memberIds.includes(id)
    case 'post':
      return action.channel.memberIds.includes(id)
    case 'manage':
      return action.channel.ownerId === id
    case 'control':
      return action.ownerId === id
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
  if (principal.type === 'anonymous') return false
  return principal.type === 'person' ? personMay(principal, action) : runMay(principal, action)
}

export function authorize(principal: Principal, action: Action): void {
  if (!may(principal, action)) throw new ProblemError(principal.type === 'anonymous' ? 'signedOut' : 'forbidden')
}
