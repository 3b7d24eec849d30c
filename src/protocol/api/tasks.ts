import * as z from 'zod'
import { Diff } from '../git.ts'
import { Message, Run } from '../model.ts'
import { channel, id } from '../schemas.ts'
import { Task } from '../task-shapes.ts'
import { call } from './call.ts'

export const tasks = {
  /** Oldest first; with `limit`, only the newest. */
  list: call(z.array(Task)).input(z.object({ channel: channel.optional(), limit: z.int().min(1).optional() })),
  get: call(Task).input(z.object({ id })),
  /** Its runs, their mentions and replies, and all that was said in its threads. Oldest first. */
  conversation: call(z.object({ task: Task, runs: z.array(Run), messages: z.array(Message) })).input(z.object({ id })),
  /** Its whole change against its base, with what a run under way has not yet committed. */
  diff: call(Diff).input(z.object({ id })),
  /** Ends one of its grants. */
  withdraw: call(Task).input(z.object({ id, grant: id })),
  /** Pushes all its saved work and opens its pull request. If that falls short, the task's `problem` says why. */
  publish: call(Task).input(z.object({ id })),
}
