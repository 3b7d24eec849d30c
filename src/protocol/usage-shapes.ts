import * as z from 'zod'
import { ProviderId } from './provider-shapes.ts'
import { Usage } from './session-events.ts'
import { flag, number, text, texts, time } from './shape.ts'
import { PastSession } from './village-shapes.ts'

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
  /** The models whose work is missing from the cost, and that can be given a price. */
  unpricedModels: texts,
})
export type UsageReport = z.infer<typeof UsageReport>

/** All that a channel has ever spent, which is what its budget counts. */
export const ChannelSpend = UsageReport.pick({ total: true, agents: true, subscription: true }).extend({
  /** The running total at points in time, from the first cost to the last. */
  course: z.array(z.object({ at: time, usd: number })),
})
export type ChannelSpend = z.infer<typeof ChannelSpend>

/** What a model with no list price costs, in US dollars for a million tokens. */
export const Price = z.object({ model: text, input: number, cachedInput: number, output: number })
export type Price = z.infer<typeof Price>

/** What a conversation outside the channels has spent in all, by its provider's records. */
export const RecordedSpending = PastSession.extend({
  usage: Usage,
  /** The share of that in each quarter of an hour of the period that was asked for. */
  shares: z.array(z.object({ at: time, share: number })),
})
export type RecordedSpending = z.infer<typeof RecordedSpending>

/** What a person's terminal and external sessions have spent. */
export const SessionsReport = UsageReport.pick({ total: true, days: true, unpricedModels: true }).extend({
  /** The costliest first. `id` names it to `sessions.history`. */
  sessions: z.array(Spend.extend({ id: text, provider: ProviderId, task: text, cwd: text, updatedAt: time })),
  /** How many spent something; `sessions` may list fewer. */
  sessionCount: number,
  /** The names of the person's machines that are not counted, since they are away or keep their sessions private. */
  uncounted: texts,
})
export type SessionsReport = z.infer<typeof SessionsReport>
