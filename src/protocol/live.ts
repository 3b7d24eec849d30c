import type { Agent, Channel, DeskRequest, Host, Message, Person, Run, Unread } from './model.ts'
import type { Task } from './task.ts'
import type { Buddy, Project, Space } from './village.ts'

/**
 * Clients open a WebSocket here with the subprotocols `thorp` and `bearer.TOKEN`.
 * To resume, they add `?epoch=E&after=N` from the last frame that they applied.
 */
export const LIVE_PATH = '/api/live'

/** The hub sends a frame at least this often. A socket that is silent for twice as long is dead. */
export const HEARTBEAT_MS = 15_000

export interface Snapshot {
  me: Person
  people: Person[]
  hosts: Host[]
  channels: Channel[]
  agents: Agent[]
  /** Runs that have not ended or that have an open request. Others come with their messages. */
  runs: Run[]
  /** Tasks that are not done, and those of these runs. Others come with their messages. */
  tasks: Task[]
  requests: DeskRequest[]
  unread: Unread[]
  /** The person's own sessions, hidden ones too, and those shared with them, but for those that ended long ago. */
  buddies: Buddy[]
  projects: Project[]
  spaces: Space[]
  /** This is the throwaway workspace of `thorp demo`. */
  demo: boolean
}

/** Each change carries the whole new value, so applying one twice does no harm. */
export type Change =
  | { type: 'person'; person: Person }
  | { type: 'host'; host: Host }
  | { type: 'host-removed'; id: string }
  /** A person's rights have changed, or the devices in `revoked` have ended. It closes connections, and is never sent. */
  | { type: 'access'; personId: string; revoked: string[] }
  | { type: 'channel'; channel: Channel }
  | { type: 'agent'; agent: Agent }
  | { type: 'agent-removed'; id: string; channelId: string }
  | { type: 'message'; message: Message }
  /** A count of 0 clears it. */
  | { type: 'unread'; personId: string; unread: Unread }
  | { type: 'run'; run: Run }
  | { type: 'task'; task: Task }
  | { type: 'request'; request: DeskRequest }
  | { type: 'request-closed'; id: string; channelId: string | null; ownerId: string }
  | { type: 'buddy'; buddy: Buddy }
  | { type: 'project'; project: Project }
  | { type: 'space'; space: Space }
  /** A buddy goes when another session takes up its conversation. */
  | { type: 'buddy-removed' | 'space-removed'; id: string; ownerId: string }

export type LiveFrame =
  /** Sent first, unless the client could resume, and when what it may see changes. Its loaded messages may be stale. */
  | { type: 'snapshot'; epoch: string; seq: number; snapshot: Snapshot }
  /** One transaction's changes. With none, it is a heartbeat, or confirms a resume. */
  | { type: 'changes'; seq: number; changes: Change[] }
