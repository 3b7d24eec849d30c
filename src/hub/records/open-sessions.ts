import type { Message } from '../../protocol/model.ts'
import type { Db, Tx } from '../store/store.ts'
import { changeSession, findSession, type OpenPart, type SessionRecord, selectSessions } from './sessions.ts'

/** How many messages a resident's record remembers having sent it. An older one may be sent again. */
const REMEMBERED_MESSAGES = 300

/** A run's session that has not been closed, as runs see its record. */
export interface OpenSession
  extends OpenPart,
    Pick<SessionRecord, 'id' | 'hostId' | 'cwd' | 'projectPath' | 'startedAt' | 'lastWords' | 'state'> {
  channelId: string
  /** The run that it works on, or worked on last. */
  runId: string
}

/** An edited message is new to a session again. */
export const versionOf = ({ id, editedAt }: Message): string => (editedAt ? `${id}@${editedAt}` : id)

export const knowing = (session: OpenSession, messages: Message[]): OpenSession => ({
  ...session,
  known: [...session.known, ...messages.map(versionOf)].slice(-REMEMBERED_MESSAGES),
})

export function openPartOf({ agentId, resident, setup, worktree, cursor, known, idleSince }: OpenSession): OpenPart {
  return { agentId, resident, setup, worktree, cursor, known, idleSince }
}

function viewOf({ open, run, id, hostId, cwd, projectPath, startedAt, lastWords, state }: SessionRecord) {
  if (!open || !run) return undefined
  return { ...open, id, hostId, cwd, projectPath, startedAt, lastWords, state, runId: run.id, channelId: run.channelId }
}

export const listOpenSessions = async (db: Db): Promise<OpenSession[]> =>
  (await selectSessions(db, (query) => query.where('open', '=', 1))).flatMap((record) => viewOf(record) ?? [])

export async function findOpenSession(db: Db, id: string): Promise<OpenSession | undefined> {
  const record = await findSession(db, id)
  return record && viewOf(record)
}

export async function findResident(db: Db, seat: Pick<OpenSession, 'channelId' | 'agentId'>) {
  return (await listOpenSessions(db)).find(
    ({ resident, channelId, agentId }) => resident && channelId === seat.channelId && agentId === seat.agentId,
  )
}

/** Saves all but its state and its run, which `recordRunSession` does. */
export const saveOpenSession = (tx: Tx, session: OpenSession, learned: Message[] = []): Promise<void> =>
  changeSession(tx, session.id, () => ({ lastWords: session.lastWords, open: openPartOf(knowing(session, learned)) }))
