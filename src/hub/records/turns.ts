import type { Db, Tx } from '../store/store.ts'

/** How many runs a channel has had since a person last wrote there, or let an exchange go on. */
export async function turnsIn(db: Db, channelId: string): Promise<number> {
  return (await db.selectFrom('channels').select('turns').where('id', '=', channelId).executeTakeFirstOrThrow()).turns
}

export async function countTurn({ db }: Tx, channelId: string): Promise<void> {
  await db
    .updateTable('channels')
    .set((eb) => ({ turns: eb('turns', '+', 1) }))
    .where('id', '=', channelId)
    .execute()
}

export async function resetTurns({ db }: Tx, channelId: string): Promise<void> {
  await db.updateTable('channels').set({ turns: 0 }).where('id', '=', channelId).where('turns', '>', 0).execute()
}
