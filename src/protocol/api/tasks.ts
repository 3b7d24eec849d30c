import * as z from 'zod'
import { Collision } from '../collision-shapes.ts'
import { Diff } from '../git.ts'
import { limits } from '../limits.ts'
import { Message, Run } from '../model.ts'
import { branch, channel, handle, id } from '../schemas.ts'
import { Adoption, Tool } from '../takeover.ts'
import { Task } from '../task-shapes.ts'
import { Buddy } from '../village-shapes.ts'
import { call, stopRuns } from './call.ts'

/** `session` is a terminal, external or past session of the caller's. `agent` is one of theirs with its provider and machine. */
const adoptee = z.object({ session: id, channel, agent: handle.optional() })

export const tasks = {
  /** Oldest first; with `limit`, only the newest. */
  list: call(z.array(Task)).input(z.object({ channel: channel.optional(), limit: z.int().min(1).optional() })),
  get: call(Task).input(z.object({ id })),
  /** What the open tasks would conflict with, found anew for this call. */
  collisions: call(z.array(Collision)),
  /** Its runs, their mentions and replies, and all that was said in its threads. Oldest first. */
  conversation: call(z.object({ task: Task, runs: z.array(Run), messages: z.array(Message) })).input(z.object({ id })),
  /** Its whole change against its base, with what a run under way has not yet committed. */
  diff: call(Diff).input(z.object({ id })),
  /**
   * Takes it over: its run under way is stopped, and mentions wait. `session` is the terminal or shell in its `folder`.
   * `agent` is one of the caller's on the task, by default the last.
   */
  take: call(z.object({ task: Task, folder: z.string(), session: Buddy.nullable() })).input(
    z.object({ id, with: Tool.default('terminal'), agent: handle.optional() }),
  ),
  /** Ends its driver's sessions, saves its folder and lets its agents go on. */
  handBack: call(Task).input(z.object({ id })),
  /** What `adopt` would copy now. */
  adoption: call(Adoption).input(adoptee),
  /** Makes a task of a copy of a session's work and conversation. With the `state` of an `adoption`, only of that work. */
  adopt: call(Task).input(
    adoptee.extend({ title: z.string().trim().max(limits.titleLength).optional(), state: id.optional() }),
  ),
  /** Runs its channel's check and waits for the result. One that waits for want of a sandbox runs without one. Only its owner can. */
  check: call(Task).input(z.object({ id })),
  /** Starts its app with its channel's dev command, confined as its agent's commands are. Only its owner can. */
  runApp: call(Task).input(z.object({ id })),
  stopApp: call(Task).input(z.object({ id })),
  /** The end of what its app has printed. */
  appLog: call(z.object({ log: z.string() })).input(z.object({ id })),
  /** Ends it without a merge: closes its pull request and removes its worktree. Work that is not pushed stays on its branch. */
  close: call(Task).input(z.object({ id, stopRuns })),
  /** Ends one of its grants. */
  withdraw: call(Task).input(z.object({ id, grant: id })),
  /** Saves what was edited by hand, pushes all its work and opens its pull request. If that falls short, the task's `problem` says why. */
  publish: call(Task).input(z.object({ id })),
  /** Gives its branch another name, unless that was pushed. */
  rename: call(Task).input(z.object({ id, branch })),
}
