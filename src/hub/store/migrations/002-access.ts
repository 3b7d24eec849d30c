import type { ColumnDefinitionBuilder, Kysely } from 'kysely'
import { type AnyDb, untyped } from '../engine.ts'

const required = (column: ColumnDefinitionBuilder) => column.notNull()
const idOf = (table: string) => (column: ColumnDefinitionBuilder) => column.notNull().references(`${table}.id`)

/** Nothing says where these were made, so each counts as coming from every machine that its person had by then. */
async function assumeOrigins(db: AnyDb): Promise<void> {
  const devices = await db.selectFrom('devices').selectAll().execute()
  const machinesOf = (personId: unknown, by = Infinity) =>
    JSON.stringify(
      devices
        .filter((link) => link.kind === 'host' && link.personId === personId && Number(link.createdAt) <= by)
        .map(({ hostId }) => hostId),
    )
  for (const { id, personId, hostId, createdAt } of devices) {
    const origins = hostId ? JSON.stringify([hostId]) : machinesOf(personId, Number(createdAt))
    await db.updateTable('devices').set({ origins }).where('id', '=', id).execute()
  }
  for (const { id, invitedBy } of await db.selectFrom('invitations').selectAll().execute()) {
    await db
      .updateTable('invitations')
      .set({ origins: machinesOf(invitedBy) })
      .where('id', '=', id)
      .execute()
  }
}

export async function addAccessRecords(db: Kysely<unknown>) {
  const { schema } = db
  const steps = [
    ...['devices', 'hosts', 'invitations'].map((table) =>
      schema.alterTable(table).addColumn('origins', 'text', (column) => column.notNull().defaultTo('[]')),
    ),
    schema.alterTable('people').addColumn('signedInAgain', 'text'),
    schema
      .createTable('recoveryCodes')
      .addColumn('personId', 'text', (column) => idOf('people')(column).primaryKey())
      .addColumn('codeHash', 'text', required)
      .addColumn('createdAt', 'bigint', required),
    schema
      .createTable('lockouts')
      .addColumn('channelId', 'text', idOf('channels'))
      .addColumn('personId', 'text', idOf('people'))
      .addColumn('codeHash', 'text')
      .addColumn('opensAt', 'bigint')
      .addPrimaryKeyConstraint('lockouts_key', ['channelId', 'personId']),
    schema
      .createTable('endedTokens')
      .addColumn('tokenHash', 'text', (column) => column.primaryKey())
      .addColumn('problem', 'text', required),
    schema.createTable('erasures').addColumn('messageId', 'text', (column) => idOf('messages')(column).primaryKey()),
  ]
  for (const step of steps) await step.execute()

  const rows = untyped(db)
  await assumeOrigins(rows)
  await rows
    .insertInto('erasures')
    .columns(['messageId'])
    .expression(rows.selectFrom('messages').select('id').where('deletedAt', 'is not', null))
    .execute()
}
