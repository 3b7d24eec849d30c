import type { Tx } from '../store/store.ts'
import { listSessions, type SessionRecord, saveSession } from './records.ts'

/** Takes residents out of reach of the next mention. Each is closed by the next sweep, or at the end of its run. */
export async function dismissResidents(tx: Tx, picks: (session: SessionRecord) => boolean): Promise<void> {
  for (const session of (await listSessions(tx.db)).filter(picks))
    await saveSession(tx, { ...session, resident: false })
}
