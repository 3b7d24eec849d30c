import { stripVTControlCharacters } from 'node:util'
import { spawn } from '@lydell/node-pty'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { gate, reply, scene, write } from '../support/scenes.ts'
import { BUILT, startThorp } from '../support/thorp.ts'

let thorp
beforeAll(async () => {
  thorp = await startThorp()
  await thorp.api.channels.create({ name: 'plain', topic: 'A topic that is too long for a narrow terminal' })
  await thorp.api.channels.create({ name: '日本語', topic: 'Short' })
})
afterAll(() => thorp.close())

const text = async (...args) => (await thorp.run(args)).stdout

async function inTerminal(args, more = {}) {
  const env = { ...thorp.env, TERM: 'xterm-256color', ...more }
  const terminal = spawn(process.execPath, [BUILT, ...args], { env, cols: 40 })
  let shown = ''
  terminal.onData((data) => (shown += data))
  await new Promise((resolve) => terminal.onExit(resolve))
  return shown.replaceAll('\r\n', '\n').trimEnd()
}

test('a list has headings and fits in a terminal, and is bare and whole in a pipe', async () => {
  const fitted = ['CHANNEL  FOLDER  TOPIC', '#plain   (none)  A topic that is too lo…', '#日本語  (none)  Short'].join(
    '\n',
  )
  const styled = await inTerminal(['channel', 'list'])
  expect([styled.includes('\x1b[2m'), stripVTControlCharacters(styled)]).toEqual([true, fitted])
  expect(await inTerminal(['channel', 'list'], { NO_COLOR: '1' })).toBe(fitted)
  expect(await text('channel', 'list')).toMatch(/^#plain +\(none\) +A topic .* narrow terminal\n/)
})

test.each([
  [['stauts'], 'Did you mean status?'],
  [['help', 'agent', 'nope'], "unknown command 'nope'"],
  [['post', 'plain', '--wiat'], 'Did you mean --wait?'],
  [['post', 'plain', '- a list', '--wiat'], 'Did you mean --wait?'],
  [['post', 'plain', 'two', 'words'], 'Put quotes around'],
  [['agent', 'add', 'plain'], '--provider <claude|codex|acp>'],
  [['channel', 'set', 'plain'], 'name a setting'],
  [['search', 'x', '--since', '2027-02-31'], 'Write it like'],
])('%j is a wrong call that says how to put it right', async (args, advice) => {
  expect(await thorp.run(args)).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringContaining(advice) })
})

test('a text that starts like an option is posted, and a mistyped option is not', async () => {
  await thorp.cli('post', 'plain', '-Very slow')
  await thorp.run(['post', 'plain', '--', '--wait'])
  expect((await thorp.cli('history', 'plain')).map(({ text }) => text)).toEqual(['-Very slow', '--wait'])
})

test('standard input that never ends is refused at the limit', async () => {
  const { exitCode, stderr } = await thorp.run(['post', 'plain', '-'], { stdin: { file: '/dev/zero' } })
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining('1 MB')])
})

test('help reaches a subcommand, and the list of commands has one line for each', async () => {
  expect(await text('help', 'agent', 'add')).toMatch(/^Usage: thorp agent add /)
  const commands = (await text('--help')).split('Thorp itself:')[1]
  expect(commands).toContain('  completion <shell>')
  expect(commands.split('\n').filter((line) => line.length > 80 || line.startsWith('   '))).toEqual([])
})

test('a run can be followed from its post to its end', async () => {
  const here = await scene(thorp, 'claude')
  const held = gate()
  const marker = thorp.models.script([write('early.txt'), held.step])
  const [, watch] = /: thorp (show .* --follow)$/.exec(await text('post', here.channel, `@${here.handle} ${marker}`))
  const following = thorp.run(watch.split(' '))
  let shown = ''
  following.stdout.on('data', (data) => (shown += data))
  await expect.poll(() => shown).toContain('> Write early.txt')
  held.open(reply('All done.'))
  const { stdout } = await following
  expect(stdout).toMatch(/All done\..*The run is done\.\nPushed to /s)
  expect(stdout.match(/> Write/g)).toHaveLength(1)

  expect(await text('runs', '--limit', '1')).toMatch(
    new RegExp(`#${here.channel}  @${here.handle}  done  \\w+  pushed`),
  )
  expect(await text('agent', 'list')).toBe(`@${here.handle}  #${here.channel}  claude  edit  fresh`)
  expect(await text('channel', 'show', here.channel)).toMatch(new RegExp(`^Agents +@${here.handle}$`, 'm'))
  expect((await thorp.run(['post', here.channel, '@cluade hi'])).stderr).toContain(`Did you mean @${here.handle}?`)
})

test('a token is revoked by its name, unless two have it', async () => {
  for (const name of ['ci', 'twin', 'twin']) await thorp.api.devices.createToken({ name })
  await thorp.cli('token', 'revoke', 'CI')
  expect((await thorp.run(['token', 'revoke', 'twin'])).stderr).toContain('Several are named')
  expect(await thorp.cli('token', 'list')).toMatchObject([{ name: 'twin' }, { name: 'twin' }])
})
