import { Kysely, sql } from 'kysely'
import { expect, test } from 'vitest'
import { withLongListAsBody } from '../http/long-lists.ts'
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

test('a long list is sent as the same JSON', async () => {
  const list = Array.from({ length: 1234 }, (_, seq) => ({ seq, text: '認証 "\ud800', absent: undefined }))
  const body = await withLongListAsBody(list)
  expect([body.type, await body.text()]).toEqual(['application/json', JSON.stringify(list)])
})
