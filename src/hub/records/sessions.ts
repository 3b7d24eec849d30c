import type { ExpressionBuilder } from 'kysely'
import { ProblemError } from '../../protocol/problem.ts'
import { withoutProblem } from '../../protocol/session-state.ts'
import { normalName } from '../../protocol/text.ts'
import type { Buddy, SessionSummary } from '../../protocol/village.ts'
import type { Tables } from '../store/schema.ts'
import { type Db, flag, type Tx } from '../store/store.ts'
import { dropExcerpts, excerptsOf, saveExcerpts } from './excerpts.ts'

/** After this, an ended session is found only among the past ones, or by its run. */
const KEPT_MS = 30 * 24 * 3600_000
/** Rows read at once, so that a long list does not hold the event loop. */
const PAGE = 200

/** What a run's session needs until it is closed. */
export interface OpenPart {
  agentId: string
  resident: boolean
  /** Its source and spec as JSON. A resident goes on only while they are the same. */
  setup: string
  worktree: string
  /** The last batch of events that is part of `state`. */
  cursor: number
  /** The messages that it has been given or has written, by `versionOf`. */
  known: string[]
  /** Since when a resident has had no run. */
  idleSince: number | null
}

/** All that the hub keeps of a session of any kind. Clients see it as a buddy. */
export interface SessionRecord extends Buddy {
  open?: OpenPart
  /** The failure, as JSON, that needs nobody's attention any more. */
  dismissed: string | null
  /** Whether a push of its work waits at the desk. */
  holdsPush: boolean
  /** Since when its host has not been connected. */
  awaySince: number | null
  /** Whether it runs on another machine than the database. */
  remote: boolean
}

export function toBuddy({ open, dismissed, holdsPush, awaySince, remote, ...buddy }: SessionRecord): Buddy {
  const state = dismissed === JSON.stringify(buddy.state.problem) ? withoutProblem(buddy.state) : buddy.state
  if (awaySince !== null)
    return {
      ...buddy,
      state: { ...state, status: 'unknown', since: awaySince, lastKnown: state.lastKnown ?? state.status },
    }
  return { ...buddy, state: holdsPush ? { ...state, status: 'needs-help' } : state }
}

function conversationOf({ provider, state, resumes }: SessionSummary): string | null {
  const id = state.providerSessionId ?? resumes
  return id ? `${provider}/${id}` : null
}

const sessions = (db: Db) =>
  db
    .selectFrom('sessions')
    .select((eb) => ['seq', 'data', excerptsOf(eb, 'sessions')])
    .orderBy('seq')
type Query = ReturnType<typeof sessions>

async function readSessions(query: Query): Promise<SessionRecord[]> {
  return (await query.execute()).map(({ seq, data, excerpts }) => {
    const [record, quoted] = [JSON.parse(data), JSON.parse(excerpts ?? '{}')]
    return { ...record, ...quoted, state: { ...record.state, ...quoted.state }, seq }
  })
}

export async function selectSessions(db: Db, pick: (query: Query) => Query): Promise<SessionRecord[]> {
  const found = await readSessions(pick(sessions(db)).limit(PAGE))
  if (found.length < PAGE) return found
  // Asking for each further page by itself would have the database sort all the rest each time.
  const rest = pick(sessions(db)).where('seq', '>', found.at(-1)?.seq ?? 0)
  const rows = await rest.clearSelect().select('seq').execute()
  for (let at = 0; at < rows.length; at += PAGE) {
    const seqs = rows.slice(at, at + PAGE).map(({ seq }) => seq)
    found.push(...(await readSessions(sessions(db).where('seq', 'in', seqs))))
  }
  return found
}

export const findSession = async (db: Db, id: string): Promise<SessionRecord | undefined> =>
  (await readSessions(sessions(db).where('id', '=', id)))[0]

/** Whether a session is another host's. Hosts choose their sessions' ids, and a host may be anybody's machine. */
export async function isForeign(db: Db, id: string, hostId: string): Promise<boolean> {
  const others = db.selectFrom('sessions').select('id').where('hostId', '!=', hostId)
  return (await others.where('id', '=', id).executeTakeFirst()) !== undefined
}

/** The other sessions on its machine that have, or had, the same conversation. */
export async function twinsOf(db: Db, session: SessionSummary & { hostId: string }): Promise<SessionRecord[]> {
  const conversation = conversationOf(session)
  if (!conversation) return []
  const all = await selectSessions(db, (query) => query.where('conversation', '=', conversation))
  return all.filter(({ id, hostId }) => id !== session.id && hostId === session.hostId)
}

export const notDoneBefore = (since: number) => (eb: ExpressionBuilder<Tables, 'sessions'>) =>
  eb.or([eb('endedAt', 'is', null), eb('endedAt', '>', since)])

/** A person's buddies, except those that were done before `since`. */
export const buddiesOf = (db: Db, ownerId: string, since = 0): Promise<SessionRecord[]> =>
  selectSessions(db, (query) => query.where('ownerId', '=', ownerId).where(notDoneBefore(since)))

/**
 * One of a person's own buddies, by its id, a prefix of that, or its name. If several have that name, the live one
 * wins.
 */
export async function lookUpBuddy(db: Db, ownerId: string, wanted: string): Promise<SessionRecord | undefined> {
  const exact = await findSession(db, wanted)
  if (exact?.ownerId === ownerId) return exact
  const all = await buddiesOf(db, ownerId)
  const named = all.filter(({ name }) => normalName(name) === normalName(wanted))
  const live = named.filter(({ state }) => state.activity !== 'exited')
  const byName = live.length > 0 ? live : named.slice(-1)
  const [buddy, another] = byName.length > 0 ? byName : all.filter(({ id }) => id.startsWith(wanted))
  if (another) throw new ProblemError('sessionAmbiguous', { id: wanted })
  return buddy
}

/** A personal session's record without what it quotes, which is saved apart. */
async function unquoted(db: Db, record: Omit<SessionRecord, 'seq'>): Promise<typeof record> {
  if (record.kind === 'run') return record
  const { task, lastWords, outbox, state } = record
  const { typing, tools, requests, subagents } = state
  await saveExcerpts(db, record, { task, lastWords, outbox, state: { typing, tools, requests, subagents } })
  const bare = { ...state, typing: '', tools: [], requests: [], subagents: [] }
  return { ...record, task: '', lastWords: '', outbox: [], state: bare }
}

async function rowOf(db: Db, record: Omit<SessionRecord, 'seq'>) {
  const { status, since } = toBuddy({ ...record, seq: 0 }).state
  const { id, ownerId, hostId, name } = record
  return {
    id,
    ownerId,
    hostId,
    name,
    shared: flag(record.sharedWith.length > 0),
    open: flag(record.open !== undefined),
    conversation: conversationOf(record),
    endedAt: status === 'done' ? since : null,
    data: JSON.stringify(await unquoted(db, record)),
  }
}

export async function insertSession(tx: Tx, draft: Omit<SessionRecord, 'seq'>): Promise<SessionRecord> {
  // The table grows only here, so a hub that runs for months needs no timer to keep it small.
  await forgetOldSessions(tx)
  const { seq } = await tx.db
    .insertInto('sessions')
    .values(await rowOf(tx.db, draft))
    .returning('seq')
    .executeTakeFirstOrThrow()
  tx.emit({ type: 'buddy', buddy: toBuddy({ ...draft, seq }) })
  return { ...draft, seq }
}

export async function saveSession({ db, emit }: Tx, { seq, ...record }: SessionRecord): Promise<Buddy> {
  await db
    .updateTable('sessions')
    .set(await rowOf(db, record))
    .where('seq', '=', seq)
    .execute()
  const buddy = toBuddy({ ...record, seq })
  emit({ type: 'buddy', buddy })
  return buddy
}

export async function changeSession(
  tx: Tx,
  id: string | null,
  change: (before: SessionRecord) => Partial<SessionRecord>,
) {
  const before = id && (await findSession(tx.db, id))
  if (before) await saveSession(tx, { ...before, ...change(before) })
}

export async function removeSession({ db, emit }: Tx, { id, ownerId, sharedWith }: Buddy): Promise<void> {
  await dropExcerpts(db, [id])
  for (const personId of sharedWith) emit({ type: 'access', personId, revoked: [] })
  await db.deleteFrom('sessions').where('id', '=', id).execute()
  emit({ type: 'buddy-removed', id, ownerId })
}

export async function forgetOldSessions({ db, now }: Tx): Promise<void> {
  const gone = await db
    .deleteFrom('sessions')
    // True of every buddy, and lets the index be used.
    .where('ownerId', 'in', db.selectFrom('people').select('id'))
    .where('endedAt', '<', now - KEPT_MS)
    .where('open', '=', 0)
    .returning('id')
    .execute()
  for (const { id } of gone) await dropExcerpts(db, [id])
}
