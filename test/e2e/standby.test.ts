import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { needs, useDatabases } from '../support/databases.ts'
import { gate, reply, write } from '../support/scenes.ts'
import { joinThorp } from '../support/team.ts'
import { startThorp } from '../support/thorp.ts'

const databases = useDatabases()
needs('PostgreSQL')

test("a machine's Codex run ends with one reply and every event once, when a standby takes over from a killed hub", async () => {
  const THORP_DATABASE_URL = await (await databases.postgres()).createDatabase()
  const hub = await startThorp({ env: { THORP_DATABASE_URL, THORP_LOCAL_HOST: 'off' } })
  onTestFinished(() => hub.close())
  const standby = hub.run(['serve'], { env: { THORP_HOME: join(hub.dir, 'standby') } })
  onTestFinished(async () => void (standby.kill('SIGKILL') && (await standby)))
  await new Promise((resolve) => standby.stderr.on('data', (text) => `${text}`.includes('stands by') && resolve(null)))
  const machine = await joinThorp(hub, 'member')
  onTestFinished(() => machine.close())

  const { api, cli, models } = machine
  await cli('channel', 'create', 'work', '--repo', machine.makeRepo().path)
  await cli('agent', 'add', 'work', '--provider', 'codex', '--permissions', 'edit')
  const held = gate()
  const text = `@codex ${models.script([write('a.txt'), held.step, reply('Done')])}`
  const [{ id }] = (await api.messages.post({ channel: 'work', text })).runs
  await held.reached
  await hub.kill()
  held.open(write('b.txt'))

  await expect
    .poll(() => api.runs.get({ id }))
    .toMatchObject({ state: 'done', publication: { state: 'pushed', stat: { files: 2 } } })
  expect(await cli('history', 'work')).toMatchObject([{ kind: 'person' }, { text: 'Done' }])
  const { entries } = await api.runs.transcript({ id })
  const tools = entries
    .filter(({ event }) => event.type.startsWith('tool-'))
    .map(({ event }) => event.tool?.name ?? 'end')
  expect(tools).toEqual(['Edit', 'end', 'Edit', 'end', 'channel_post', 'end'])
})
