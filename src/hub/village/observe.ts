import type { Problem } from '../../protocol/problem.ts'
import { reduceSession } from '../../protocol/session-state.ts'
import { abilities, type Buddy, type SessionSummary } from '../../protocol/village.ts'
import { mirrorFailure, mirrorRequests } from '../desk/mirror.ts'
import { closeRequest, listRequests } from '../records/requests.ts'
import {
  findSession,
  isForeign,
  removeSession,
  type SessionRecord,
  saveSession,
  selectSessions,
  toBuddy,
  twinsOf,
} from '../records/sessions.ts'
import { recordSummary } from '../sessions/summaries.ts'
import type { Tx } from '../store/store.ts'

type Machine = Pick<SessionRecord, 'hostId' | 'ownerId' | 'remote'>

const hasEnded = ({ state }: SessionSummary) => state.activity === 'exited'
const askerOf = ({ id, name, hostId, ownerId, remote }: SessionRecord) => ({
  remote,
  agentId: null,
  sessionId: id,
  runId: null,
  channelId: null,
  name,
  hostId,
  ownerId,
})

/** One conversation is one buddy: a session that takes one up replaces the ended one that had it. */
async function makeRoom(tx: Tx, twins: SessionRecord[]): Promise<void> {
  for (const twin of twins.filter((twin) => hasEnded(twin) && !twin.open)) {
    await mirrorFailure(tx, askerOf(twin), null)
    // It is kept while it holds a person's undelivered message.
    if (!twin.outbox.some(({ delivery }) => delivery === 'lost')) await removeSession(tx, twin)
  }
}

/** A host may report what a session is doing, but never whose it is or who may see it. */
function summaryIn({
  id,
  kind,
  provider,
  cwd,
  projectPath,
  branch,
  task,
  lastWords,
  ...rest
}: SessionSummary): SessionSummary {
  const { state, source, can, mode, outbox, startedAt, resumes } = rest
  const place = { cwd, projectPath, branch }
  return { id, kind, provider, ...place, task, lastWords, state, source, can, mode, outbox, startedAt, resumes }
}

async function observeOne(tx: Tx, summary: SessionSummary, machine: Machine): Promise<void> {
  if (await isForeign(tx.db, summary.id, machine.hostId)) return
  const before = await findSession(tx.db, summary.id)
  // A run's session is updated only by its events.
  if (before?.run) return
  const twins = await twinsOf(tx.db, { ...summary, hostId: machine.hostId })
  if (!hasEnded(summary)) await makeRoom(tx, twins)
  else if (!before && twins.length > 0) return
  const earlier = twins.findLast((twin) => hasEnded(twin) && !twin.run)
  const record = await recordSummary(tx, summary, { ...machine, run: null }, earlier)
  await mirrorRequests(tx, askerOf(record), record.state)
  await mirrorFailure(tx, askerOf(record), toBuddy(record).state.problem)
}

/** A session that ended while Thorp was not looking. */
function asEnded(buddy: Buddy, at: number): SessionSummary {
  const hadConversation = buddy.state.providerSessionId !== null
  const why: Problem = { code: 'sessionOver' }
  const can = abilities.map((ability) => {
    const ok = hadConversation && (ability === 'history' || ability === 'resume')
    return [ability, { ok, note: ok ? null : why }]
  })
  const outbox = buddy.outbox.map((sent) =>
    sent.delivery === 'delivered' ? sent : { ...sent, delivery: 'lost' as const },
  )
  return {
    ...buddy,
    state: reduceSession(buddy.state, { type: 'exited' }, at),
    source: 'process',
    can: Object.fromEntries(can),
    outbox,
  }
}

const notDoneOn = (tx: Tx, hostId: string) =>
  selectSessions(tx.db, (query) => query.where('hostId', '=', hostId).where('endedAt', 'is', null))

/** Takes in what a host has seen of its terminal and external sessions. */
export async function observe(tx: Tx, machine: Machine, summaries: SessionSummary[], complete: boolean): Promise<void> {
  const seen = new Set(summaries.map(({ id }) => id))
  const gone = (complete ? await notDoneOn(tx, machine.hostId) : []).filter(
    (buddy) => buddy.kind !== 'run' && !hasEnded(buddy) && !seen.has(buddy.id),
  )
  for (const summary of [...gone.map((buddy) => asEnded(buddy, tx.now)), ...summaries])
    await observeOne(tx, summaryIn(summary), machine)
}

/** While a host is not connected, nobody knows what its sessions do. */
export async function markAway(tx: Tx, hostId: string, away: boolean): Promise<void> {
  for (const buddy of await notDoneOn(tx, hostId)) {
    const awaySince = away && !hasEnded(buddy) ? (buddy.awaySince ?? tx.now) : null
    if (awaySince !== buddy.awaySince) await saveSession(tx, { ...buddy, awaySince })
  }
}

/** Drops all that the hub has of a host's personal sessions. */
export async function forgetSessionsOf(tx: Tx, hostId: string): Promise<void> {
  for (const request of await listRequests(tx.db)) {
    if (request.hostId === hostId && request.channelId === null && request.kind !== 'confirmation')
      await closeRequest(tx, request)
  }
  for (const buddy of await selectSessions(tx.db, (query) => query.where('hostId', '=', hostId)))
    if (buddy.kind !== 'run') await removeSession(tx, buddy)
}
