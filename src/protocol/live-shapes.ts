import * as z from 'zod'
import { Collision } from './collision-shapes.ts'
import { Agent, Channel, DeskRequest, Host, Message, Person, Run, Unread } from './model.ts'
import { Schedule } from './schedule-shapes.ts'
import { flag, number, text, texts, typed } from './shape.ts'
import { PersonMention, Place } from './social-shapes.ts'
import { Task } from './task-shapes.ts'
import { Buddy, Project, Space } from './village-shapes.ts'

export const Snapshot = z.object({
  me: Person,
  people: z.array(Person),
  hosts: z.array(Host),
  /** With the person's direct conversations. */
  channels: z.array(Channel),
  agents: z.array(Agent),
  /** Runs that have not ended or that have an open request. Others come with their messages. */
  runs: z.array(Run),
  /** Tasks that are not done, and those of these runs. Others come with their messages. */
  tasks: z.array(Task),
  collisions: z.array(Collision),
  schedules: z.array(Schedule),
  requests: z.array(DeskRequest),
  unread: z.array(Unread),
  /** Those that the person has not read. */
  mentions: z.array(PersonMention),
  mutes: z.array(Place),
  /**
   * The person's own sessions, including hidden ones, and those shared with them. Sessions that ended long ago are left
   * out.
   */
  buddies: z.array(Buddy),
  projects: z.array(Project),
  spaces: z.array(Space),
  /** This is the throwaway workspace of `thorp demo`. */
  demo: flag,
})
export type Snapshot = z.infer<typeof Snapshot>

/** Each change carries the whole new value, so applying one twice does no harm. */
export const Change = z.discriminatedUnion('type', [
  typed('person', { person: Person }),
  typed('host', { host: Host }),
  typed('host-removed', { id: text }),
  /** A person's rights have changed, or the devices in `revoked` have ended. It closes connections, and is never sent. */
  typed('access', { personId: text, revoked: texts }),
  typed('channel', { channel: Channel }),
  typed('agent', { agent: Agent }),
  typed('agent-removed', { id: text, channelId: text }),
  typed('message', { message: Message }),
  /** A count of 0 clears it. */
  typed('unread', { personId: text, unread: Unread }),
  typed('mention', { personId: text, mention: PersonMention, unread: flag }),
  typed('mute', { personId: text, place: Place, muted: flag }),
  typed('run', { run: Run }),
  typed('task', { task: Task }),
  typed('collision', { collision: Collision }),
  typed('collision-removed', { id: text, channelIds: texts }),
  typed('schedule', { schedule: Schedule }),
  typed('schedule-removed', { id: text, channelId: text }),
  typed('request', { request: DeskRequest }),
  typed('request-closed', { id: text, channelId: text.nullable(), ownerId: text }),
  typed('buddy', { buddy: Buddy }),
  typed('project', { project: Project }),
  typed('space', { space: Space }),
  /** A buddy is removed when another session resumes its conversation. */
  z.object({ type: z.enum(['buddy-removed', 'project-removed', 'space-removed']), id: text, ownerId: text }),
])
export type Change = z.infer<typeof Change>

export const LiveFrame = z.discriminatedUnion('type', [
  /**
   * Sent first, unless the client could resume, and again whenever its access changes. Messages that it loaded earlier
   * may now be stale.
   */
  typed('snapshot', { epoch: text, seq: number, snapshot: Snapshot }),
  /** One transaction's changes. With none, it is a heartbeat, or confirms a resume. */
  typed('changes', { seq: number, changes: z.array(Change) }),
])
export type LiveFrame = z.infer<typeof LiveFrame>
