import type { Insertable } from 'kysely'
import type { Usage } from '../../protocol/session-events.ts'
import { costAt, spentSince } from '../../protocol/usage.ts'
import type { Tables } from '../store/schema.ts'
import { type Db, flag, type Tx } from '../store/store.ts'
import { listPrices } from './prices.ts'
import type { RunRecord } from './runs.ts'

const isExact = ({ usd, estimated, unpriced }: Usage) => usd !== null && !estimated && !unpriced

/**
 * Records a step from one of a session's running totals to the next. A row without a price marks what is unknown.
 * Each model with no list price gets a row of its own, so that it can be priced later.
 */
export async function recordSpend({ db }: Tx, run: RunRecord, at: number, before: Usage | null, now: Usage) {
  const { id: runId, channelId, agentId } = run
  // The provider's own total covers the steps before it, and this step makes up the difference.
  if (before && !isExact(before) && isExact(now)) {
    const earlier = db.updateTable('spend').where('channelId', '=', channelId).where('runId', '=', runId)
    await earlier.set({ usd: null, model: null }).where('model', 'is not', null).execute()
    await earlier.set((eb) => ({ estimated: 0, usd: eb.fn.coalesce('usd', eb.lit(0)) })).execute()
  }
  const step = spentSince(before, now)
  const unlisted = isExact(now) ? [] : Object.entries(step.unlisted ?? {})
  const prices = unlisted.length > 0 ? await listPrices(db) : []
  const rowOf = (usd: number | null, inputTokens: number, outputTokens: number) => {
    const estimated = flag(usd !== null && step.estimated)
    return { runId, channelId, agentId, at, usd, estimated, inputTokens, outputTokens, model: null, cachedTokens: null }
  }
  const rows: Insertable<Tables['spend']>[] = []
  let { usd, unpriced = 0, inputTokens, outputTokens } = step
  for (const [model, tokens] of unlisted) {
    const { input, cacheRead: cachedTokens, output } = tokens
    const price = prices.find((price) => price.model === model)
    const row = rowOf(price ? costAt(price, tokens) : null, input, output)
    rows.push({ ...row, estimated: flag(price !== undefined), model, cachedTokens })
    ;[unpriced, inputTokens, outputTokens] = [unpriced - input - output, inputTokens - input, outputTokens - output]
  }
  if (usd || inputTokens || outputTokens) rows.push(rowOf(usd, inputTokens, outputTokens))
  if (unpriced > 0 && rows.every((row) => row.model || row.usd !== null)) rows.push(rowOf(null, 0, 0))
  if (rows.length > 0) await db.insertInto('spend').values(rows).execute()
}

/** All that has a price, in US dollars. */
export async function spentIn(db: Db, channelId: string): Promise<number> {
  const query = db.selectFrom('spend').select((eb) => eb.fn.sum<number | null>('usd').as('usd'))
  return (await query.where('channelId', '=', channelId).executeTakeFirstOrThrow()).usd ?? 0
}
