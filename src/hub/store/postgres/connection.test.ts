import { inspect } from 'node:util'
import { sql } from 'kysely'
import { expect, test, vi } from 'vitest'
import { needs, person, useDatabases } from '../../../../test/support/databases.ts'
import { freePort } from '../../../../test/support/scratch.ts'

const databases = useDatabases()
needs('PostgreSQL')

const cutOff = async (pid) => (await databases.postgres()).admin('select pg_terminate_backend($1)', [pid])
const ask = async ({ db }, expression) => (await sql`select ${sql.raw(expression)} as v`.execute(db)).rows[0].v

test('a second hub stands by, and takes over from one that loses its connection', async () => {
  const source = await databases.create('PostgreSQL')
  const [first, second] = [1, 2].map(() => ({ onStandBy: vi.fn(), onLost: vi.fn() }))
  const active = await databases.open(source, first)
  const opened = vi.fn((store) => store)
  const standby = databases.open(source, second).then(opened)
  await expect.poll(() => second.onStandBy).toHaveBeenCalled()
  await active.write(({ db }) => db.insertInto('people').values(person('a')).execute())
  expect(opened).not.toHaveBeenCalled()

  await cutOff(await ask(active, 'pg_backend_pid()'))
  expect(await (await standby).db.selectFrom('people').select('id').execute()).toEqual([{ id: 'a' }])
  await expect.poll(() => first.onLost.mock.calls).toMatchObject([[{ problem: { code: 'databaseLost' } }]])
  await expect(active.write(({ db }) => db.deleteFrom('people').execute())).rejects.toThrow('was lost')
  await (await standby).close()
  expect(first.onStandBy).not.toHaveBeenCalled()
  expect(second.onLost).not.toHaveBeenCalled()
})

test('the server gives up on a silent hub within half a minute', async () => {
  const store = await databases.open(await databases.create('PostgreSQL'))
  const setting = (name) => ask(store, `current_setting('tcp_${name}')::int`)
  const [idle, interval, count] = await Promise.all(
    ['idle', 'interval', 'count'].map((n) => setting(`keepalives_${n}`)),
  )
  expect(idle + interval * count).toBeLessThan(30)
})

test('a transaction that goes on after a failed statement is not taken for committed', async () => {
  const onCommit = vi.fn()
  const store = await databases.open(await databases.create('PostgreSQL'), { onCommit })
  const write = store.write(async ({ db, emit }) => {
    emit('change')
    const add = db.insertInto('people').values(person('a'))
    await add.execute()
    await add.execute().catch(() => {})
  })
  await expect(write).rejects.toThrow()
  expect(onCommit).not.toHaveBeenCalled()
})

test.each([
  ['another scheme', 'databaseUrl', (url) => url.replace('postgres:', 'mysql:')],
  ['no scheme', 'databaseUrl', (url) => url.replace('postgres://', '')],
  ['a slash in the password', 'databaseUrl', (url) => url.replace(':made', ':12/made')],
  ['a hash in the password', 'databaseUrl', (url) => url.replace(':made', ':12#made')],
  ['a port that is no number', 'databaseUrl', (url) => url.replace(/:\d+/, ':port')],
  ['no server', 'databaseUnreachable', async (url) => url.replace(/:\d+/, `:${await freePort()}`)],
  ['a wrong password', 'databaseRefused', (url) => url.replace('@', '2@')],
  ['no such database', 'databaseMissing', (url) => `${url}x`],
  ['another’s database', 'databaseRights', (_, server) => server.createDatabase('')],
  [
    'a narrow encoding',
    'databaseEncoding',
    (_, server) => server.createDatabase('owner thorp encoding LATIN1 locale_provider libc template template0'),
  ],
])('%s is named as the cause, without the password', async (_, code, change) => {
  const server = await databases.postgres()
  const { file, url } = await databases.create('PostgreSQL')
  const error = await databases.open({ file, url: await change(url, server) }).catch((error) => error)
  expect(error).toMatchObject({ problem: { code } })
  expect(inspect(error, { depth: null })).not.toContain(server.password)
})
