import * as z from 'zod'
import { flag, number, Problem, text, texts } from './shape.ts'

/** What a host saw when it ran a channel's check command on one commit. */
export const CheckResult = z.object({
  /** `waiting`: it could not run, for the reason in `problem`, and waits for its owner to start it. */
  state: z.enum(['running', 'waiting', 'passed', 'failed']),
  commit: text,
  problem: Problem.optional(),
  /** The end of what it printed. */
  output: text.optional(),
  seconds: number.optional(),
  timedOut: flag.optional(),
  /** It also fails on the commit that the change starts from. */
  baseFails: flag.optional(),
  /** The files in which the change removes or skips tests, and the files through which it alters the check itself. */
  fewerTests: texts.optional(),
  altersCheck: texts.optional(),
})
export type CheckResult = z.infer<typeof CheckResult>

/** A task's latest check. With `sentBack`, the work is not published before its agent has had another try. */
export const TaskCheck = CheckResult.extend({ command: text, sentBack: flag.optional() })
export type TaskCheck = z.infer<typeof TaskCheck>

export const CheckOrder = z.object({
  taskId: text,
  commit: text,
  command: text,
  /** It was the host's owner who set the command. */
  own: flag,
  minutes: number,
  /** The owner has agreed that it runs without a sandbox, if none can start. */
  agreed: flag,
})
export type CheckOrder = z.infer<typeof CheckOrder>
