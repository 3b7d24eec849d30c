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

/**
 * `session` is one of the caller's terminal, external or past sessions. `agent` is one of their agents with the same
 * provider and machine.
 */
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
   * Takes the task over: its current run is stopped, and mentions wait. `agent` is one of the caller's agents on the
   * task, by default the latest. The result's `session` is the terminal or shell that was opened in `folder`.
   */
  take: call(z.object({ task: Task, folder: z.string(), session: Buddy.nullable() })).input(
    z.object({ id, with: Tool.default('terminal'), agent: handle.optional() }),
  ),
  /** Ends the terminal and shell of whoever took the task over, saves its folder and lets its agents continue. */
  handBack: call(Task).input(z.object({ id })),
  /** What `adopt` would copy now. */
  adoption: call(Adoption).input(adoptee),
  /**
   * Creates a task from a copy of a session's work and conversation. Give the `state` from `adoption` to refuse if the
   * work has changed since.
   */
  adopt: call(Task).input(
    adoptee.extend({ title: z.string().trim().max(limits.titleLength).optional(), state: id.optional() }),
  ),
  /**
   * Runs the channel's check and waits for the result. A check that is waiting because no sandbox can start runs
   * without one. Only the task's owner can.
   */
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
  /**
   * Saves edits made by hand, pushes all the task's work and opens its pull request. If a step fails, the task's
   * `problem` says why.
   */
  publish: call(Task).input(z.object({ id })),
  /** Gives its branch another name, unless that was pushed. */
  rename: call(Task).input(z.object({ id, branch })),
}
