import { Kysely, sql } from 'kysely'
import { expect, test } from 'vitest'
import { sqliteDialect } from './sqlite.ts'

test('an endless series of queries lets other work run', async () => {
  const db = new Kysely({ dialect: sqliteDialect(':memory:') })
  let turns = 0
  const timer = setInterval(() => turns++, 1)
  for (let queries = 0; turns < 3 && queries < 1_000_000; queries++) await sql`select 1`.execute(db)
  clearInterval(timer)
  expect(turns).toBe(3)
  await db.destroy()
})
