import { copyFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { reply, scene, write } from '../support/scenes.ts'
import { gitIn } from '../support/scratch.ts'
import { startThorp } from '../support/thorp.ts'

let thorp
beforeAll(async () => {
  thorp = await startThorp()
})
afterAll(() => thorp.close())

const acpScene = (command = thorp.models.acpCommand()) => scene(thorp, 'acp', { permissions: 'ask', command })

test('a mention becomes a pushed branch, with its request answered after Thorp was killed', async () => {
  const here = await acpScene()
  const mention = await here.mention([write('new.txt', 'hello\n'), reply('Done', { title: 'Add a file' })])
  const request = await mention.request()
  expect(request.subject).toMatchObject({ type: 'edit', diff: expect.stringContaining('+hello') })
  await thorp.kill()
  await thorp.start()

  await thorp.cli('approve', request.id)
  const run = await mention.ended()
  expect(run).toMatchObject({ state: 'done', publication: { state: 'pushed' } })
  const remote = gitIn(here.repo.remote, thorp.env)
  expect([remote('log', '-1', '--format=%s', run.branch), remote('show', `${run.branch}:new.txt`)]).toEqual([
    'Add a file',
    'hello',
  ])
  expect(await mention.answers()).toMatchObject([{ kind: 'agent', text: 'Done' }])
  expect(mention.requests()[0].text).toMatch(/^# Working in Thorp/)
})

test('an agent that is signed out gets a notice that says how to sign in', async () => {
  const { answers } = await (await acpScene(thorp.models.acpCommand('signed-out'))).ask([])
  expect(await answers()).toMatchObject([{ kind: 'notice', text: expect.stringContaining('test-agent login') }])
})

test.each([
  [['--provider', 'acp'], 'needs the command that starts it'],
  [['--provider', 'acp', '--command', 'no-such-agent acp'], 'cannot find no-such-agent'],
  [['--provider', 'acp', '--command', 'bin/acp'], 'give its full path'],
  [['--provider', 'acp', '--command', 'acp', '--permissions', 'read'], 'cannot enforce the level "read"'],
  [['--provider', 'acp', '--command', 'acp', '--billing', 'key'], 'cannot choose what pays'],
  [['--provider', 'claude', '--command', 'acp'], 'Only an ACP agent'],
])('adding an agent with %j is refused', async (options, cause) => {
  const { name } = await thorp.api.channels.create({ name: `empty-${(await thorp.api.channels.list()).length}` })
  const { exitCode, stderr } = await thorp.run(['agent', 'add', name, ...options])
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining(cause)])
  expect(await thorp.api.agents.list({ channel: name })).toEqual([])
})

test('a change to another level, or to a command that cannot start, is refused', async () => {
  const { channel, handle } = await acpScene()
  const before = await thorp.api.agents.list({ channel })
  const change = (settings) => thorp.api.agents.update({ channel, handle, ...settings })
  await expect(change({ permissions: 'run' })).rejects.toThrow('cannot enforce the level')
  await expect(change({ command: '' })).rejects.toThrow('needs the command')
  expect(await thorp.api.agents.list({ channel })).toEqual(before)
})

test('the doctor judges an agent by its own command', async () => {
  const program = join(thorp.home, 'my agent')
  copyFileSync(join(thorp.bin, 'acp'), program)
  const { channel } = await acpScene('~/"my agent"')
  const cli = async () => (await thorp.api.doctor.check({ channel })).filter(({ check }) => check === 'cli')
  expect(await cli()).toMatchObject([{ ok: true, detail: expect.stringContaining(program) }])
  rmSync(program)
  expect(await cli()).toMatchObject([{ ok: false, finding: { code: 'acpMissing', params: { program } } }])
})
