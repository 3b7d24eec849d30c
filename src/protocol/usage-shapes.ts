import * as z from 'zod'
import { ProviderId } from './provider-shapes.ts'
import { flag, number, text, time } from './shape.ts'

/** What some runs have spent. `usd` is null when none of it has a price. */
export const Spend = z.object({
  usd: number.nullable(),
  /** Some of `usd` is worked out from tokens and list prices. */
  estimated: flag,
  /** Some of it has no known price, and is missing from `usd`. */
  incomplete: flag,
  inputTokens: number,
  outputTokens: number,
})
export type Spend = z.infer<typeof Spend>

const AgentSpend = Spend.extend({ agentId: text, handle: text, provider: ProviderId })

const RunSpend = Spend.extend({
  runId: text,
  channelId: text,
  handle: text,
  provider: ProviderId,
  excerpt: text,
  createdAt: time,
})

/** Every list except `days` is sorted with the costliest first. */
export const UsageReport = z.object({
  total: Spend,
  /** Every day of the period, oldest first, as 2027-01-31. */
  days: z.array(Spend.extend({ day: text })),
  agents: z.array(AgentSpend),
  channels: z.array(Spend.extend({ channelId: text, name: text })),
  runs: z.array(RunSpend),
  /** How many runs spent something; `runs` may list fewer. */
  runCount: number,
  /** An agent here works under a subscription, so its figures are list prices and no bill. */
  subscription: flag,
})
export type UsageReport = z.infer<typeof UsageReport>

/** All that a channel has ever spent, which is what its budget counts. */
export const ChannelSpend = UsageReport.pick({ total: true, agents: true, subscription: true }).extend({
  /** The running total at points in time, from the first cost to the last. */
  course: z.array(z.object({ at: time, usd: number })),
})
export type ChannelSpend = z.infer<typeof ChannelSpend>
