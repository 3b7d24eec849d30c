import type { Db } from '../store/store.ts'

/** Whether a session is another host's. Hosts choose their sessions' ids, and a host may be anybody's machine. */
export async function isForeign(db: Db, sessionId: string, hostId: string): Promise<boolean> {
  const held = (table: 'sessions' | 'buddies') =>
    db.selectFrom(table).select('id').where('id', '=', sessionId).where('hostId', '!=', hostId)
  return (await held('sessions').unionAll(held('buddies')).executeTakeFirst()) !== undefined
}
