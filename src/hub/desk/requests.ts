import type { DeskRequest, RequestBody } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Answer } from '../../protocol/session-events.ts'
import type { SessionState } from '../../protocol/session-state.ts'
import type { RunRecord } from '../runs/records.ts'
import { type Db, newId, type Tx } from '../store/store.ts'

export type RequestRecord = DeskRequest & {
  hostId: string
  /** The provider's id for it; null for Thorp's own. */
  providerId: string | null
  /** Kept until the request leaves, so that a restart can deliver it. */
  answer: Answer | null
}

export const toDeskRequest = ({ hostId, providerId, answer, ...request }: RequestRecord): DeskRequest => request

/** First seen first. */
export async function listRequests(db: Db): Promise<RequestRecord[]> {
  const rows = await db.selectFrom('requests').select(['seq', 'data']).orderBy('seq').execute()
  return rows.map(({ seq, data }) => ({ ...JSON.parse(data), seq }))
}

export async function getRequest(db: Db, id: string): Promise<RequestRecord> {
  const request = (await listRequests(db)).find((request) => request.id === id)
  if (!request) throw new ProblemError('noSuchRequest', { id })
  return request
}

export async function openRequest(
  { db, emit, now }: Tx,
  { id: runId, sessionId, channelId, handle, ownerId, hostId }: RunRecord,
  body: RequestBody & { summary: string },
  providerId: string | null = null,
): Promise<void> {
  const origin = { runId, sessionId, channelId, handle, ownerId, hostId, providerId }
  const request = { ...body, ...origin, id: newId('req'), answerable: true, answer: null, seenAt: now }
  const row = { id: request.id, runId, data: JSON.stringify(request) }
  const { seq } = await db.insertInto('requests').values(row).returning('seq').executeTakeFirstOrThrow()
  emit({ type: 'request', request: toDeskRequest({ ...request, seq }) })
}

export async function setAnswer({ db, emit }: Tx, before: RequestRecord, answer: Answer | null) {
  const request = { ...before, answer, answerable: answer === null }
  await db
    .updateTable('requests')
    .set({ data: JSON.stringify(request) })
    .where('id', '=', request.id)
    .execute()
  emit({ type: 'request', request: toDeskRequest(request) })
  return request
}

export async function closeRequest({ db, emit }: Tx, { id, channelId }: RequestRecord): Promise<void> {
  await db.deleteFrom('requests').where('id', '=', id).execute()
  emit({ type: 'request-closed', id, channelId })
}

/** Makes the desk hold exactly the requests that the session's provider has open. */
export async function mirrorRequests(tx: Tx, run: RunRecord, { requests, subagents }: SessionState): Promise<void> {
  const onDesk = (await listRequests(tx.db)).filter((r) => r.providerId !== null && r.sessionId === run.sessionId)
  for (const request of onDesk) {
    if (!requests.some(({ id }) => id === request.providerId)) await closeRequest(tx, request)
  }
  for (const { id, subagentId, ...body } of requests) {
    if (body.kind === 'attention' || onDesk.some(({ providerId }) => providerId === id)) continue
    const subagent = subagentId && (subagents.find((child) => child.id === subagentId)?.description ?? subagentId)
    await openRequest(tx, run, { ...body, ...(subagent && { subagent }) }, id)
  }
}
