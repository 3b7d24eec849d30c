import { listOpenSessions, type OpenSession, saveOpenSession } from '../records/open-sessions.ts'
import type { Tx } from '../store/store.ts'

/**
 * Marks residents so that the next mention does not use them. Each is closed by the next sweep, or at the end of its
 * run.
 */
export async function dismissResidents(tx: Tx, picks: (session: OpenSession) => boolean): Promise<void> {
  for (const session of (await listOpenSessions(tx.db)).filter(picks))
    await saveOpenSession(tx, { ...session, resident: false })
}
