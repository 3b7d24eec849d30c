import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { needs, useDatabases } from '../support/databases.ts'
import { gate, reply, scene } from '../support/scenes.ts'
import { startThorp } from '../support/thorp.ts'

const databases = useDatabases()
needs('PostgreSQL')

let thorp
afterAll(() => thorp?.close())

async function refusal(args, env = {}) {
  const { exitCode, stderr } = await thorp.run(args, { env })
  expect(exitCode).toBe(1)
  return stderr
}

/** Another hub on the same database, once it stands by. */
async function standby(name) {
  const env = { THORP_HOME: join(thorp.dir, name), THORP_PORT: '0' }
  const hub = { env, log: '', child: thorp.run(['serve'], { env }) }
  onTestFinished(async () => void (hub.child.kill('SIGKILL') && (await hub.child)))
  hub.child.stderr.on('data', (text) => (hub.log += text))
  await expect.poll(() => hub.log).toContain('stands by')
  return hub
}

test('a workspace moves to PostgreSQL, where its agent works on through a crash, and a standby takes over', async () => {
  const server = await databases.postgres()
  const env = { THORP_DATABASE_URL: await server.createDatabase() }
  thorp = await startThorp({ env: { THORP_DATABASE_URL: '' } })
  const here = await scene(thorp, 'claude', { permissions: 'run' })
  const first = await here.ask([{ text: 'Thinking of a walrus.', shell: 'true' }, reply('Done')])
  writeFileSync(join(thorp.dir, 'notes.bin'), '\0bytes')
  await thorp.cli('post', here.channel, 'attached', '--attach', 'notes.bin')
  await here.say('before\0after 認証')
  const history = await here.history()
  expect(history.at(-1).text).toBe('before\0after 認証')

  expect(await thorp.cli('export', 'backup')).toMatchObject({ rows: { messages: history.length, runs: 1, files: 1 } })
  expect(await refusal(['export', 'backup'])).toContain('--force')
  expect(await refusal(['import', 'backup'])).toContain('thorp down')
  await thorp.kill('SIGTERM')
  expect(await refusal(['import', 'backup'])).toContain('has content')
  Object.assign(thorp.env, env)
  await thorp.cli('import', 'backup')
  await thorp.start()

  expect(await here.history()).toEqual(history)
  expect(await thorp.cli('search', 'walr')).toMatchObject([{ kind: 'transcript', id: first.id }])
  expect(await thorp.cli('search', '認証')).toMatchObject([{ id: history.at(-1).id }])
  await thorp.cli('download', history.at(-2).attachments[0].id, 'copy.bin')
  expect(readFileSync(join(thorp.dir, 'copy.bin'), 'utf8')).toBe('\0bytes')
  expect(await refusal(['import', 'backup'], { THORP_HOME: join(thorp.dir, 'other') })).toContain('A hub is running')
  expect(await refusal(['export', 'stale'], { THORP_DATABASE_URL: '' })).toContain('last ran on PostgreSQL')

  const held = gate()
  const mention = await here.mention([{ shell: 'env' }, held.step])
  await held.reached
  const shown = async () => JSON.stringify(await thorp.cli('show', mention.id))
  await expect.poll(shown, { interval: 300 }).toContain('HOME=')
  expect(await shown()).not.toContain(server.password)
  await thorp.kill()
  held.open(reply('Again'))
  await thorp.start()
  await mention.ended()
  expect(await mention.answers()).toMatchObject([{ text: 'Again' }])

  const [second, third] = await Promise.all([standby('second'), standby('third')])
  third.child.kill('SIGTERM')
  expect(await third.child).toMatchObject({ signal: 'SIGTERM', isForcefullyTerminated: false })
  const all = await thorp.cli('history', here.channel)
  await thorp.kill()
  const historyThere = async () => (await thorp.run(['history', here.channel, '--json'], { env: second.env })).stdout
  await expect.poll(historyThere, { interval: 300 }).toBe(JSON.stringify(all))

  await server.admin(`select pg_terminate_backend(pid) from pg_stat_activity where usename = 'thorp'`)
  expect(await second.child).toMatchObject({ exitCode: 1 })
  expect(second.log).toContain('was lost')
  expect(second.log + thorp.log).not.toContain(server.password)
  await thorp.start()
})
