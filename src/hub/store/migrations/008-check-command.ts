import type { Kysely } from 'kysely'

export async function addCheckCommand({ schema }: Kysely<unknown>) {
  for (const name of ['checkCommand', 'checkBy']) await schema.alterTable('channels').addColumn(name, 'text').execute()
  for (const [name, usual] of Object.entries({ checkTries: 2, checkMinutes: 15 })) {
    await schema
      .alterTable('channels')
      .addColumn(name, 'integer', (column) => column.notNull().defaultTo(usual))
      .execute()
  }
}
