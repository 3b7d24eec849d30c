import type { DeskRequest, RequestBody } from '../../protocol/model.ts'
import { type Problem, ProblemError } from '../../protocol/problem.ts'
import type { Answer } from '../../protocol/session-events.ts'
import { type Db, newId, type Tx } from '../store/store.ts'
import { dropExcerpts, excerptsOf, saveExcerpts } from './excerpts.ts'
import type { RunRecord } from './runs.ts'
import { changeSession } from './sessions.ts'
import { updateTaskOfRun } from './tasks.ts'

/** Where a request comes from. */
export type Asker = Pick<DeskRequest, 'sessionId' | 'runId' | 'agentId' | 'channelId' | 'name' | 'ownerId'> & {
  hostId: string
  remote?: boolean
}

export type RequestRecord = Asker &
  RequestBody &
  Pick<DeskRequest, 'id' | 'seq' | 'summary' | 'answerIn' | 'seenAt'> & {
    /** The provider's id for it; null for Thorp's own. */
    providerId: string | null
    /** Kept until the request leaves, so that a restart can deliver it. */
    answer: Answer | null
  }

export const askerOfRun = ({ id, sessionId, channelId, handle, ownerId, hostId, agentId }: RunRecord): Asker => ({
  sessionId,
  channelId,
  ownerId,
  hostId,
  agentId,
  runId: id,
  name: `@${handle}`,
})

export const toDeskRequest = ({ hostId, remote, providerId, answer, ...request }: RequestRecord): DeskRequest => ({
  ...request,
  answered: answer !== null,
  answerable: answer === null && request.answerIn === null && request.kind !== 'failure',
})

/** First seen first. */
async function selectRequests(db: Db, match: { id?: string; sessionId?: string | null }): Promise<RequestRecord[]> {
  const rows = await db
    .selectFrom('requests')
    .select((eb) => ['seq', 'data', excerptsOf(eb, 'requests')])
    .where((eb) => eb.and(match))
    .orderBy('seq')
    .execute()
  return rows.map(({ seq, data, excerpts }) => ({ ...JSON.parse(excerpts ?? data), seq }))
}

export const listRequests = (db: Db): Promise<RequestRecord[]> => selectRequests(db, {})

export const requestsOf = (db: Db, { sessionId }: Asker): Promise<RequestRecord[]> => selectRequests(db, { sessionId })

export async function getRequest(db: Db, id: string): Promise<RequestRecord> {
  const [request] = await selectRequests(db, { id })
  if (!request) throw new ProblemError('noSuchRequest', { id })
  return request
}

export type RequestContent = RequestBody & {
  summary: string
  answerIn?: Problem | null
  providerId?: string
  answer?: Answer
}

/**
 * What is stored of a request. For a personal session, that is only its place in the queue; the rest is saved
 * separately.
 */
async function dataOf(db: Db, request: Omit<RequestRecord, 'seq'>): Promise<string> {
  if (request.channelId || request.kind === 'failure' || request.kind === 'confirmation') return JSON.stringify(request)
  await saveExcerpts(db, request, request)
  const { id, sessionId, runId, agentId, channelId, name, ownerId, hostId, remote, providerId, seenAt } = request
  const place = { id, sessionId, runId, agentId, channelId, name, ownerId, hostId, remote, providerId, seenAt }
  return JSON.stringify({ ...place, kind: 'attention', summary: '', answer: null, answerIn: { code: 'hostAway' } })
}

export async function openRequest(tx: Tx, asker: Asker, content: RequestContent): Promise<void> {
  const request = {
    answerIn: null,
    providerId: null,
    answer: null,
    ...content,
    ...asker,
    id: newId('req'),
    seenAt: tx.now,
  }
  const row = { id: request.id, sessionId: request.sessionId, data: await dataOf(tx.db, request) }
  const { seq } = await tx.db.insertInto('requests').values(row).returning('seq').executeTakeFirstOrThrow()
  tx.emit({ type: 'request', request: toDeskRequest({ ...request, seq }) })
  await updateTaskOfRun(tx, request.runId)
  if (request.kind === 'push') await changeSession(tx, request.sessionId, () => ({ holdsPush: true }))
}

/** Changes a request, which keeps its place in the line. */
export async function saveRequest({ db, emit }: Tx, request: RequestRecord): Promise<RequestRecord> {
  await db
    .updateTable('requests')
    .set({ data: await dataOf(db, request) })
    .where('id', '=', request.id)
    .execute()
  emit({ type: 'request', request: toDeskRequest(request) })
  return request
}

export async function closeRequest(
  tx: Tx,
  { id, kind, sessionId, runId, channelId, ownerId }: RequestRecord,
): Promise<void> {
  await tx.db.deleteFrom('requests').where('id', '=', id).execute()
  if (!channelId) await dropExcerpts(tx.db, [id])
  tx.emit({ type: 'request-closed', id, channelId, ownerId })
  await updateTaskOfRun(tx, runId)
  if (kind === 'push') await changeSession(tx, sessionId, () => ({ holdsPush: false }))
}
