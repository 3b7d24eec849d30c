import * as z from 'zod'
import { FolderCheck } from '../git.ts'
import { Agent, Channel, Handle, MessagePage } from '../model.ts'
import { providerIds } from '../provider.ts'
import { ProviderId } from '../provider-shapes.ts'
import { agentSettings, channel, channelName, channelSettings, handle, id } from '../schemas.ts'
import { call, host, stopRuns } from './call.ts'

export const channels = {
  /** Direct conversations are in `directs/list`. */
  list: call(z.array(Channel)),
  create: call(Channel).input(channelSettings.extend({ host, name: channelName, room: z.boolean().default(false) })),
  /** Archiving a channel or changing its folder stops its runs, with their work saved. `owner` hands it to a member. */
  update: call(Channel).input(
    channelSettings.extend({ channel, host, owner: id.optional(), archived: z.boolean().optional(), stopRuns }),
  ),
  /**
   * Adds a person, by name or id. Anyone can add themselves to a public channel. Adding a locked-out member lets them
   * back in.
   */
  addMember: call(Channel).input(z.object({ channel, person: id })),
  /**
   * Removes a person and their agents. Anyone but the last member can leave; the channel's owner and admins can remove
   * others.
   */
  removeMember: call(z.null()).input(z.object({ channel, person: id, stopRuns })),
  /** The clone that the caller's machine has for the channel. */
  folder: call(FolderCheck).input(z.object({ channel, host })),
  /** Marks the channel's own messages, or one thread's, as read up to the message with this `seq`. */
  markRead: call(z.null()).input(z.object({ channel, thread: id.optional(), seq: z.int() })),
}

export const rooms = {
  /** Stops a project room. The call returns once the room's sessions have ended. */
  stop: call(Channel).input(z.object({ channel })),
  resume: call(Channel).input(z.object({ channel })),
}

export const agents = {
  list: call(z.array(Agent)).input(z.object({ channel })),
  /** The caller's own agents, and those that are or have worked in a channel that they can read. */
  handles: call(z.array(Handle)),
  /** The handle that a new agent of each provider would get. */
  nextHandles: call(z.record(ProviderId, z.string())),
  /**
   * Adds an agent. The default handle is the provider's id, with a number if that is taken. Giving the handle of one of
   * your existing agents adds that same agent here.
   */
  add: call(Agent).input(
    agentSettings.extend({ channel, host, provider: z.enum(providerIds), handle: handle.optional() }),
  ),
  /** Turning `peers` on stops its runs in the channel, with their work saved. */
  update: call(Agent).input(agentSettings.extend({ channel, handle, stopRuns })),
  /** Stops its runs in the channel, with their work saved. Its messages and history stay. */
  remove: call(z.null()).input(z.object({ channel, handle, stopRuns })),
  /** Makes a resident's next mention a new session. */
  startFresh: call(z.null()).input(z.object({ channel, handle })),
  /**
   * An agent's newest runs in all channels, with their mentions and posts. To page back, give a run's `seq` as
   * `before`.
   */
  history: call(MessagePage).input(
    z.object({ handle, before: z.int().optional(), limit: z.int().min(1).max(200).default(30) }),
  ),
  /** Answers with the problem, if the agent's machine cannot work in the channel's folder. */
  checkFolder: call(z.null()).input(z.object({ channel, handle })),
  /** Says that a mention is being typed, so that the slow part of its run can start. Cheap to repeat. */
  warm: call(z.null()).input(z.object({ channel, handle, thread: id.optional() })),
}
