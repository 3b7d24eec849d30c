import { type SessionsReport, type Spend, spendOf, total, withPrices } from '../../protocol/usage.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { listPrices } from '../records/prices.ts'
import { pace } from '../store/pace.ts'
import { lastDays } from './days.ts'
import type { Period } from './report.ts'
import { costliestFirst } from './sums.ts'

const ROUNDING = 1e-9

const partOf = (whole: Spend, share: number): Spend => ({
  usd: whole.usd && whole.usd * share,
  estimated: whole.estimated || (whole.usd !== null && share < 1 - ROUNDING),
  incomplete: whole.incomplete,
  inputTokens: Math.round(whole.inputTokens * share),
  outputTokens: Math.round(whole.outputTokens * share),
})

/** What a person's own sessions have spent. Their machines are asked each time, and the hub stores none of it. */
export async function reportSessions(
  { hosts, store }: Hub,
  me: PersonPrincipal,
  period: Period,
): Promise<SessionsReport> {
  const { days, since, dayOf } = lastDays(period.days, period.timeZone, period.now)
  const machines = hosts.list().filter(({ ownerId }) => ownerId === me.id)
  const lists = await Promise.all(
    machines.map(({ id, connected }) => (connected ? hosts.commands(id).listSpending({ since }) : null)),
  )
  const prices = await listPrices(store.db)
  const parts = new Map(days.map((day) => [day, [] as Spend[]]))
  const unpriced = new Set<string>()
  const sessions: SessionsReport['sessions'] = []
  for (const { id, provider, task, cwd, updatedAt, shares, ...recorded } of lists.flatMap((list) => list ?? [])) {
    await pace()
    const byDay = new Map<string, number>()
    for (const { at, share } of shares) {
      const day = dayOf(at)
      if (parts.has(day)) byDay.set(day, (byDay.get(day) ?? 0) + share)
    }
    if (byDay.size === 0) continue
    const usage = withPrices(recorded.usage, prices)
    for (const model of Object.keys(usage.unlisted ?? {})) unpriced.add(model)
    for (const [day, share] of byDay) parts.get(day)?.push(partOf(spendOf(usage), share))
    const share = [...byDay.values()].reduce((a, b) => a + b)
    sessions.push({ id, provider, task, cwd, updatedAt, ...partOf(spendOf(usage), share) })
  }
  return {
    total: total(sessions),
    days: [...parts].map(([day, spends]) => ({ day, ...total(spends) })),
    sessions: sessions.sort(costliestFirst).slice(0, period.limit),
    sessionCount: sessions.length,
    unpricedModels: [...unpriced].sort(),
    uncounted: machines.filter((_, i) => !lists[i]).map(({ name }) => name),
  }
}
