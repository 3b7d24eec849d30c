import type { Kysely } from 'kysely'

export async function addBranchSettings({ schema }: Kysely<unknown>) {
  for (const name of ['base', 'branchName']) await schema.alterTable('channels').addColumn(name, 'text').execute()
  await schema
    .alterTable('channels')
    .addColumn('draft', 'integer', (column) => column.notNull().defaultTo(0))
    .execute()
}
