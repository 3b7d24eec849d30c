import type { Usage } from '../../protocol/session-events.ts'
import { spentSince } from '../../protocol/usage.ts'
import { type Db, flag, type Tx } from '../store/store.ts'
import type { RunRecord } from './runs.ts'

const isExact = ({ usd, estimated, unpriced }: Usage) => usd !== null && !estimated && !unpriced

/** Records a step from one of a session's running totals to the next. A row without a price marks what is unknown. */
export async function recordSpend({ db }: Tx, run: RunRecord, at: number, before: Usage | null, now: Usage) {
  const { id: runId, channelId, agentId } = run
  // The provider's exact total replaces the estimates before it, so this row records the difference.
  if (before && !isExact(before) && isExact(now)) {
    await db
      .updateTable('spend')
      .set((eb) => ({ estimated: 0, usd: eb.fn.coalesce('usd', eb.lit(0)) }))
      .where('channelId', '=', channelId)
      .where('runId', '=', runId)
      .execute()
  }
  const { usd, estimated, unpriced, inputTokens, outputTokens } = spentSince(before, now)
  if (!usd && !unpriced && !inputTokens && !outputTokens) return
  const row = {
    runId,
    channelId,
    agentId,
    at,
    usd,
    estimated: flag(usd !== null && estimated),
    inputTokens,
    outputTokens,
  }
  const unknown = { ...row, usd: null, estimated: flag(false), inputTokens: 0, outputTokens: 0 }
  await db
    .insertInto('spend')
    .values(unpriced && usd !== null ? [row, unknown] : [row])
    .execute()
}

/** All that has a price, in US dollars. */
export async function spentIn(db: Db, channelId: string): Promise<number> {
  const query = db.selectFrom('spend').select((eb) => eb.fn.sum<number | null>('usd').as('usd'))
  return (await query.where('channelId', '=', channelId).executeTakeFirstOrThrow()).usd ?? 0
}
