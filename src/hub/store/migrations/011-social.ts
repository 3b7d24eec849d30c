import type { ColumnDefinitionBuilder, Kysely } from 'kysely'
import { type AnyDb, untyped } from '../engine.ts'

const required = (column: ColumnDefinitionBuilder) => column.notNull()
const idOf = (table: string) => (column: ColumnDefinitionBuilder) => column.notNull().references(`${table}.id`)

/** Agents have addressed people before. Such a message is unread if its place is, from there on. */
async function listEarlierMentions(db: AnyDb): Promise<void> {
  const places = await db.selectFrom('unread').selectAll().execute()
  const firstUnread = new Map(places.map(({ personId, scope, firstSeq }) => [`${personId}/${scope}`, Number(firstSeq)]))
  const messages = await db
    .selectFrom('messages')
    .select(['id', 'seq', 'channelId', 'threadId', 'notified'])
    .where('notified', '!=', '[]')
    .where('deletedAt', 'is', null)
    .execute()
  for (const { id: messageId, seq, channelId, threadId, notified } of messages) {
    const scope = threadId ?? channelId
    for (const personId of new Set<string>(JSON.parse(String(notified)))) {
      const unread = Number(seq) >= (firstUnread.get(`${personId}/${scope}`) ?? Infinity) ? 1 : 0
      await db.insertInto('mentions').values({ personId, seq, messageId, channelId, scope, unread }).execute()
    }
  }
}

export async function addSocialRecords(db: Kysely<unknown>) {
  const { schema } = db
  const steps = [
    schema.alterTable('channels').addColumn('direct', 'text'),
    schema.alterTable('messages').addColumn('reactions', 'text', (column) => column.notNull().defaultTo('[]')),
    schema
      .createTable('mentions')
      .addColumn('personId', 'text', idOf('people'))
      .addColumn('seq', 'integer', required)
      .addColumn('messageId', 'text', idOf('messages'))
      .addColumn('channelId', 'text', idOf('channels'))
      .addColumn('scope', 'text', required)
      .addColumn('unread', 'integer', required)
      .addPrimaryKeyConstraint('mentions_key', ['personId', 'seq']),
    schema.createIndex('mentions_by_personId_unread').on('mentions').columns(['personId', 'unread']),
    schema
      .createTable('mutes')
      .addColumn('personId', 'text', idOf('people'))
      .addColumn('channelId', 'text', idOf('channels'))
      .addColumn('scope', 'text', required)
      .addPrimaryKeyConstraint('mutes_key', ['personId', 'scope']),
    schema
      .createTable('wakeOptions')
      .addColumn('messageId', 'text', (column) => idOf('messages')(column).primaryKey())
      .addColumn('data', 'text', required),
  ]
  for (const step of steps) await step.execute()
  await listEarlierMentions(untyped(db))
}
