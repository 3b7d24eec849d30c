import type { Channel } from '../protocol/model.ts'
import { ProblemError } from '../protocol/problem.ts'

export interface PersonPrincipal {
  type: 'person'
  id: string
  role: 'owner' | 'member'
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
  /** Changing an agent's settings, answering its requests, publishing its work. */
  | { to: 'control'; ownerId: string }

function personMay({ id, role }: PersonPrincipal, action: Action): boolean {
  switch (action.to) {
    case 'use':
    case 'read':
      return true
    case 'administer':
      return role === 'owner'
    case 'post':
      return action.channel.memberIds.includes(id)
    case 'manage':
      return action.channel.ownerId === id
    case 'control':
      return action.ownerId === id
  }
}

function runMay({ channelId, memberOf }: RunPrincipal, action: Action): boolean {
  switch (action.to) {
    case 'read':
      return memberOf.includes(action.channel.id)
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
