import * as z from 'zod'
import { Allowance } from '../allowance-shapes.ts'
import { channel, id, timeZone } from '../schemas.ts'
import { ChannelSpend, Price, SessionsReport, Spend, UsageReport } from '../usage-shapes.ts'
import { call } from './call.ts'

const period = z.object({
  days: z.int().min(1).max(366).default(30),
  timeZone: timeZone.default('UTC'),
  /** How many runs or sessions to list. */
  limit: z.int().min(1).max(1000).default(20),
})

const model = z.string().trim().min(1).max(200)
const dollars = z.number().min(0).max(100_000)

export const usage = {
  /** What runs spent today and on the days before, in the channels that the caller may read. */
  report: call(UsageReport).input(period.extend({ channel: channel.optional() })),
  /** The same for the caller's terminal and external sessions, from the CLIs' own records. */
  sessions: call(SessionsReport).input(period),
  /** The prices that have been given to models with no list price. */
  prices: call(z.array(Price)),
  /** For an admin. It is in US dollars for a million tokens, and also prices earlier work. Cached input defaults to `input`. */
  setPrice: call(Price).input(z.object({ model, input: dollars, cachedInput: dollars.optional(), output: dollars })),
  /** For an admin. That model's work has no known price again. */
  removePrice: call(z.null()).input(z.object({ model })),
  /** What is left of the caller's subscriptions, where a CLI has reported that. */
  allowances: call(z.array(Allowance)),
  channel: call(ChannelSpend).input(z.object({ channel })),
  /** What the runs of each of these tasks have spent, by its id. One that has spent nothing is left out. */
  tasks: call(z.record(z.string(), Spend)).input(z.object({ ids: z.array(id).max(5000) })),
  /** What the conversation of one of the caller's sessions has spent, resumes included; null if nothing says. */
  session: call(Spend.nullable()).input(z.object({ id })),
}
