import type { ProviderId } from './provider.ts'
import type { Usage } from './session-events.ts'

/** What some runs have spent. `usd` is null when none of it has a price. */
export interface Spend {
  usd: number | null
  /** Some of `usd` is worked out from tokens and list prices. */
  estimated: boolean
  /** Some of it has no known price, and is missing from `usd`. */
  incomplete: boolean
  inputTokens: number
  outputTokens: number
}

export const spendOf = ({ estimated = false, unpriced, ...usage }: Usage): Spend => ({
  ...usage,
  estimated,
  incomplete: Boolean(unpriced),
})

type AgentSpend = Spend & { agentId: string; handle: string; provider: ProviderId }

type RunSpend = Spend & {
  runId: string
  channelId: string
  handle: string
  provider: ProviderId
  excerpt: string
  createdAt: number
}

/** Each list but `days` has the costliest first. */
export interface UsageReport {
  total: Spend
  /** Every day of the period, oldest first, as 2027-01-31. */
  days: (Spend & { day: string })[]
  agents: AgentSpend[]
  channels: (Spend & { channelId: string; name: string })[]
  runs: RunSpend[]
  /** How many runs spent something; `runs` may list fewer. */
  runCount: number
  /** An agent here works under a subscription, so its figures are list prices and no bill. */
  subscription: boolean
}

/** All that a channel has ever spent, which is what its budget counts. */
export interface ChannelSpend extends Pick<UsageReport, 'total' | 'agents' | 'subscription'> {
  /** The total so far at moments from the first spending to the last. */
  course: { at: number; usd: number }[]
}
