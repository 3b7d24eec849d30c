import type { Kysely } from 'kysely'

export async function addSchedules({ schema }: Kysely<unknown>) {
  await schema
    .createTable('schedules')
    .addColumn('seq', 'integer', (column) => column.primaryKey().autoIncrement())
    .addColumn('id', 'text', (column) => column.notNull().unique())
    .addColumn('channelId', 'text', (column) => column.notNull().references('channels.id'))
    .addColumn('ownerId', 'text', (column) => column.notNull().references('people.id'))
    .addColumn('data', 'text', (column) => column.notNull())
    .execute()
  await schema.alterTable('messages').addColumn('scheduleId', 'text').execute()
}
