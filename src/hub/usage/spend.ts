import type { Usage } from '../../protocol/session-events.ts'
import type { RunRecord } from '../runs/records.ts'
import { type Db, flag, type Tx } from '../store/store.ts'

export const spentSince = (before: Usage | null, now: Usage): Usage => ({
  ...now,
  usd: now.usd === null ? null : now.usd - (before?.usd ?? 0),
  inputTokens: now.inputTokens - (before?.inputTokens ?? 0),
  outputTokens: now.outputTokens - (before?.outputTokens ?? 0),
})

/** Records a step from one of a session's running totals to the next. */
export async function recordSpend({ db }: Tx, run: RunRecord, at: number, before: Usage | null, now: Usage) {
  const { usd, estimated, inputTokens, outputTokens } = spentSince(before, now)
  if (!usd && !inputTokens && !outputTokens) return
  const { id: runId, channelId, agentId } = run
  await db
    .insertInto('spend')
    .values({ runId, channelId, agentId, at, usd, estimated: flag(estimated), inputTokens, outputTokens })
    .execute()
}

/** All that has a price, in US dollars. */
export async function spentIn(db: Db, channelId: string): Promise<number> {
  const query = db.selectFrom('spend').select((eb) => eb.fn.sum<number | null>('usd').as('usd'))
  return (await query.where('channelId', '=', channelId).executeTakeFirstOrThrow()).usd ?? 0
}
