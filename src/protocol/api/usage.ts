import * as z from 'zod'
import { Allowance } from '../allowance-shapes.ts'
import { channel, id, timeZone } from '../schemas.ts'
import { ChannelSpend, Spend, UsageReport } from '../usage-shapes.ts'
import { call } from './call.ts'

export const usage = {
  /** What runs spent today and on the days before, in the channels that the caller may read. */
  report: call(UsageReport).input(
    z.object({
      channel: channel.optional(),
      days: z.int().min(1).max(366).default(30),
      timeZone: timeZone.default('UTC'),
      /** How many runs to list. */
      limit: z.int().min(1).max(1000).default(20),
    }),
  ),
  /** What is left of the caller's subscriptions, where a CLI has reported that. */
  allowances: call(z.array(Allowance)),
  channel: call(ChannelSpend).input(z.object({ channel })),
  /** What the runs of each of these tasks have spent, by its id. One that has spent nothing is left out. */
  tasks: call(z.record(z.string(), Spend)).input(z.object({ ids: z.array(id).max(5000) })),
  /** What the conversation of one of the caller's sessions has spent, resumes included; null if nothing says. */
  session: call(Spend.nullable()).input(z.object({ id })),
}
