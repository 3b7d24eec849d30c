import type { Kysely } from 'kysely'

export async function addCollisions({ schema }: Kysely<unknown>) {
  await schema
    .alterTable('channels')
    .addColumn('autoUpdate', 'integer', (column) => column.notNull().defaultTo(0))
    .execute()
}
