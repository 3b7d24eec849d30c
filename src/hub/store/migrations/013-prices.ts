import type { Kysely } from 'kysely'

export async function addPrices({ schema }: Kysely<unknown>) {
  await schema
    .createTable('prices')
    .addColumn('model', 'text', (column) => column.primaryKey())
    .addColumn('input', 'double precision', (column) => column.notNull())
    .addColumn('cachedInput', 'double precision', (column) => column.notNull())
    .addColumn('output', 'double precision', (column) => column.notNull())
    .execute()
  await schema.alterTable('spend').addColumn('model', 'text').execute()
  await schema.alterTable('spend').addColumn('cachedTokens', 'bigint').execute()
}
