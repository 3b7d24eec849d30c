import type { Message } from '../../protocol/model.ts'
import type { SessionState } from '../../protocol/session-state.ts'
import type { Db, Tx } from '../store/store.ts'

/** A resident is told again of a message that it saw longer ago than this many others. */
const REMEMBERED_MESSAGES = 300

export interface SessionRecord {
  id: string
  hostId: string
  channelId: string
  agentId: string
  /** The run that it works on, or worked on last. */
  runId: string
  resident: boolean
  /** Its source and spec as JSON. A resident goes on only while they are the same. */
  setup: string
  worktree: string
  cwd: string
  projectPath: string
  startedAt: number
  /** One line of the agent's last post. */
  lastWords: string
  /** The last batch of events that is part of `state`. */
  cursor: number
  state: SessionState
  /** The messages that it has been given or has written, by `versionOf`. */
  known: string[]
  /** Since when a resident has had no run. */
  idleSince: number | null
}

/** An edited message is new to a session again. */
export const versionOf = ({ id, editedAt }: Message): string => (editedAt ? `${id}@${editedAt}` : id)

const sessions = (db: Db) => db.selectFrom('sessions').select('data')
const fromRow = ({ data }: { data: string }): SessionRecord => JSON.parse(data)

export const listSessions = async (db: Db): Promise<SessionRecord[]> => (await sessions(db).execute()).map(fromRow)

export async function findSession(db: Db, id: string): Promise<SessionRecord | undefined> {
  const row = await sessions(db).where('id', '=', id).executeTakeFirst()
  return row && fromRow(row)
}

export async function findResident(db: Db, seat: Pick<SessionRecord, 'channelId' | 'agentId'>) {
  return (await listSessions(db)).find(
    ({ resident, channelId, agentId }) => resident && channelId === seat.channelId && agentId === seat.agentId,
  )
}

export async function saveSession({ db }: Tx, session: SessionRecord, learned: Message[] = []): Promise<void> {
  const known = [...session.known, ...learned.map(versionOf)].slice(-REMEMBERED_MESSAGES)
  const data = JSON.stringify({ ...session, known })
  await db
    .insertInto('sessions')
    .values({ id: session.id, hostId: session.hostId, data })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ data }))
    .execute()
}

export async function deleteSession({ db }: Tx, id: string): Promise<void> {
  await db.deleteFrom('sessions').where('id', '=', id).execute()
}
