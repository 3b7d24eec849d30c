import * as z from 'zod'
import { Diff } from '../git.ts'
import { DeskRequest, Run } from '../model.ts'
import { Check, Given, Transcript } from '../report-shapes.ts'
import { answer, channel, handle, id } from '../schemas.ts'
import { call } from './call.ts'

export const runs = {
  /** Oldest first; with `limit`, only the newest. */
  list: call(z.array(Run)).input(z.object({ channel: channel.optional(), limit: z.int().min(1).optional() })),
  get: call(Run).input(z.object({ id })),
  /** The transcript's entries whose `seq` is higher than `after`. A run's `entryCount` says when there are more. */
  transcript: call(Transcript).input(
    z.object({ id, after: z.int().default(0), limit: z.int().min(1).max(1000).default(500) }),
  ),
  /**
   * The agent's prompt, or null if it has not been sent yet. Deleted messages are left out, and so are standing
   * instructions unless the caller owns the agent.
   */
  given: call(Given.nullable()).input(z.object({ id })),
  /** Returns once the run has ended. */
  wait: call(Run).input(z.object({ id })),
  /** Ends the run and its session. Its work is saved and not pushed. */
  stop: call(Run).input(z.object({ id })),
  /** As `stop`, but a resident's session stays open. */
  interrupt: call(Run).input(z.object({ id })),
  /** Starts a new run for the mention of a failed or stopped run, on the same branch. */
  retry: call(Run).input(z.object({ id })),
  /** Schedules one retry of a run that hit a usage limit, for when the limit resets. `wait: false` cancels that. */
  waitForReset: call(Run).input(z.object({ id, wait: z.boolean().default(true) })),
  /**
   * Gives the mention of a run that hit a usage limit to another agent, with the branch and a summary of the work so
   * far.
   */
  handOver: call(Run).input(z.object({ id, handle })),
  /** Carries out one of a run's proposals, with the caller's own rights. */
  act: call(Run).input(z.object({ id, proposal: id })),
  /** Tries again to push an ended run's branch and open its pull request. */
  publish: call(Run).input(z.object({ id })),
  diff: call(Diff).input(z.object({ id })),
}

export const doctor = {
  /**
   * Finds out why there is no reply: to a message, to a channel's last mention, or with neither, in any channel. The
   * first check that fails is the cause.
   */
  check: call(z.array(Check)).input(z.object({ channel: channel.optional(), message: id.optional() })),
}

export const desk = {
  list: call(z.array(DeskRequest)),
  /**
   * Answers a request. With `for`, an approval covers the request's whole `scope` until the task ends, or allows a host
   * for the whole channel.
   */
  answer: call(z.null()).input(z.object({ id, answer, for: z.enum(['task', 'channel']).optional() })),
  /** Takes a failure off the desk. */
  dismiss: call(z.null()).input(z.object({ id })),
}
