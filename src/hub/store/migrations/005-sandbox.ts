import type { Kysely } from 'kysely'

export async function addSandboxSettings({ schema }: Kysely<unknown>) {
  for (const list of ['allowedHosts', 'readFolders']) {
    await schema
      .alterTable('channels')
      .addColumn(list, 'text', (column) => column.notNull().defaultTo('[]'))
      .execute()
  }
  await schema.alterTable('channels').addColumn('readFoldersBy', 'text').execute()
}
