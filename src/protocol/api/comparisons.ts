import * as z from 'zod'
import { Message, Run } from '../model.ts'
import { id } from '../schemas.ts'
import { text } from '../shape.ts'
import { Task } from '../task-shapes.ts'
import { Spend } from '../usage-shapes.ts'
import { call, stopRuns } from './call.ts'

const Entry = z.object({
  /** The agent that began it. */
  handle: text,
  task: Task,
  runs: z.array(Run),
  /** The final replies and notices of those runs, oldest first. */
  replies: z.array(Message),
  /** Null while it has spent nothing. */
  spend: Spend.nullable(),
})

/** What each agent has made of one request. Its `id` is that message's. */
const Comparison = z.object({ id: text, request: Message, chosenId: text.nullable(), entries: z.array(Entry) })
export type Comparison = z.infer<typeof Comparison>

export const comparisons = {
  /** By the id of a message that was posted with `compare`, or of one of its tasks. */
  get: call(Comparison).input(z.object({ id })),
  /**
   * Publishes this task and closes the others, whose work stays on their branches. If publishing falls short, the task's
   * `problem` says why. Whoever asked can choose, and whoever manages the channel. `instead` replaces an earlier choice.
   */
  choose: call(Comparison).input(z.object({ id, instead: z.boolean().default(false), stopRuns })),
}
