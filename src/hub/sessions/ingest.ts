import type { EventBatch, SessionEvent } from '../../protocol/session-events.ts'
import { reduceSession, type SessionState } from '../../protocol/session-state.ts'
import { spentSince } from '../../protocol/usage.ts'
import { applyGrants } from '../desk/grants.ts'
import { mirrorRequests } from '../desk/mirror.ts'
import type { OpenSession } from '../records/open-sessions.ts'
import { priced } from '../records/prices.ts'
import { askerOfRun } from '../records/requests.ts'
import { getRun, type RunRecord, updateRun } from '../records/runs.ts'
import { recordSpend } from '../records/spend.ts'
import { addEntries, type Steered } from '../records/transcripts.ts'
import type { Tx } from '../store/store.ts'
import { progressAt } from './progress.ts'
import { recordRunSession } from './run-summary.ts'

/** A session's state with the totals of this run alone. */
const shareOf = async ({ db }: Tx, { before }: RunRecord, state: SessionState): Promise<SessionState> => ({
  ...state,
  toolCount: state.toolCount - before.toolCount,
  usage: state.usage && (await priced(db, spentSince(before.usage, state.usage))),
})

async function markRead(tx: Tx, id: string, runId: string): Promise<Steered> {
  const { mentionId } = await updateRun(tx, id, { steering: { runId, receipt: 'read' } })
  return { type: 'steered', messageId: mentionId }
}

/** Applies a batch to a session, its run and the desk, unless it has been applied before. */
export async function ingest(tx: Tx, session: OpenSession, { cursor, at, events }: EventBatch): Promise<void> {
  if (cursor <= session.cursor) return
  const before = await getRun(tx.db, session.runId)
  let [state, progressed] = [session.state, before]
  const told: (SessionEvent | Steered)[] = []
  for (const event of events) {
    const isReceipt = event.type === 'read' && progressed.turn !== 'over' && progressed.unread?.includes(event.key)
    told.push(isReceipt ? await markRead(tx, event.key, before.id) : event)
    progressed = { ...progressed, ...progressAt(progressed, state, event) }
    if (event.type === 'loaded') progressed = { ...progressed, loaded: event.items }
    if (event.type === 'allowance') progressed = { ...progressed, allowance: { at, windows: event.windows } }
    state = reduceSession(state, event, at)
  }
  const entryCount = before.entryCount + (await addEntries(tx, before.id, at, told))
  const run = await updateRun(tx, before.id, { ...progressed, entryCount, session: await shareOf(tx, before, state) })
  if (state.usage && state.usage !== session.state.usage)
    await recordSpend(tx, run, at, session.state.usage, state.usage)
  await recordRunSession(tx, { ...session, cursor, state }, run)
  if (session.state.requests.length > 0 || state.requests.length > 0)
    await mirrorRequests(tx, askerOfRun(run), state, (request) => applyGrants(tx, run, request))
}
