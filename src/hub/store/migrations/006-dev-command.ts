import type { Kysely } from 'kysely'

export async function addDevCommand({ schema }: Kysely<unknown>) {
  for (const column of ['devCommand', 'devBy']) await schema.alterTable('channels').addColumn(column, 'text').execute()
}
