import * as z from 'zod'
import { number, Problem, text, time } from './shape.ts'

/** `running` lasts until the agents have come to rest, also while they mend a failed check or wake each other. */
const Outcome = z.enum(['running', 'done', 'failed', 'stopped'])

/** A mention that repeats. It is posted in its owner's name, with the rights that they have at that time. */
export const Schedule = z.object({
  id: text,
  channelId: text,
  ownerId: text,
  text,
  cron: text,
  timeZone: text,
  /** Its next few times. None while it is paused. */
  next: z.array(time),
  /** `problem` is null if a person paused it. */
  paused: z.object({ at: time, problem: Problem.nullable() }).nullable(),
  /** Its latest message. `missed` is the first of the times that it made up for. */
  last: z.object({ messageId: text, at: time, missed: time.nullable(), outcome: Outcome }).nullable(),
  /** The latest time that it has left out since then, and why. */
  skipped: z.object({ at: time, problem: Problem }).nullable(),
  /** How many times in a row its work has failed. */
  failures: number,
  createdAt: time,
})
export type Schedule = z.infer<typeof Schedule>
