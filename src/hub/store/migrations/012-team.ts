import type { Kysely } from 'kysely'
import { type AnyDb, untyped } from '../engine.ts'

/** These went to whoever revoked their last member, who did not become one. */
async function settleEmptyChannels(db: AnyDb): Promise<void> {
  const empty = await db
    .selectFrom('channels')
    .select(['id', 'ownerId', 'private'])
    .where('id', 'not in', db.selectFrom('members').select('channelId'))
    .where('id', 'not in', db.selectFrom('lockouts').select('channelId'))
    .execute()
  for (const { id, ownerId, private: hidden } of empty) {
    await (hidden
      ? db.updateTable('channels').set({ name: id, archived: 1 }).where('id', '=', id)
      : db.insertInto('members').values({ channelId: id, personId: ownerId })
    ).execute()
  }
}

/** Deleted replies were counted. */
async function recountReplies(db: AnyDb): Promise<void> {
  const threads = await db
    .selectFrom('messages')
    .select((eb) => ['threadId', eb.fn.countAll().as('deleted')])
    .where('threadId', 'is not', null)
    .where('deletedAt', 'is not', null)
    .groupBy('threadId')
    .execute()
  for (const { threadId, deleted } of threads) {
    await db
      .updateTable('messages')
      .set((eb) => ({ replyCount: eb('replyCount', '-', Number(deleted)) }))
      .where('id', '=', threadId)
      .execute()
  }
}

export async function addTeamRecords(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('signInLinks')
    .addColumn('codeHash', 'text', (column) => column.primaryKey())
    .addColumn('personId', 'text', (column) => column.notNull().references('people.id'))
    .addColumn('deviceId', 'text')
    .addColumn('expiresAt', 'bigint', (column) => column.notNull())
    .execute()
  await settleEmptyChannels(untyped(db))
  await recountReplies(untyped(db))
}
