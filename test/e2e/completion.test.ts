import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { spawn } from '@lydell/node-pty'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import which from 'which'
import { scene } from '../support/scenes.ts'
import { writeFiles } from '../support/scratch.ts'
import { BUILT, startThorp } from '../support/thorp.ts'

const ODD_NAME = 'Zoë $(touch ran) `touch ran`: *'

const SHELLS = {
  bash: { args: ['--norc'], setUp: 'eval "$(thorp completion bash)"' },
  zsh: { args: ['-f'], setUp: 'bindkey -e; eval "$(thorp completion zsh)"' },
  fish: { args: ['--no-config', '--private'], setUp: 'thorp completion fish | source' },
}

let thorp
let waiting
beforeAll(async () => {
  thorp = await startThorp()
  const here = await scene(thorp, 'claude', { permissions: 'ask', handle: 'mender' })
  await thorp.api.channels.create({ name: 'website', topic: 'The site: all of it' })
  await thorp.api.agents.add({ channel: 'website', provider: 'codex', handle: 'checker' })
  await thorp.api.spaces.create({ name: ODD_NAME })
  const run = await here.mention([{ shell: 'touch x' }])
  const request = await vi.waitUntil(async () => (await thorp.api.desk.list())[0], 60_000)
  waiting = { run: run.id, request: request.id, message: run.message.id, channel: here.channel }
  writeFiles(thorp.home, { 'notes.txt': '', 'project/file': '', 'project.txt': '' })
  const programs = { thorp: `exec node '${BUILT}' "$@"`, say: `printf '%s\\n' "$@" > saying; mv saying said` }
  for (const [name, line] of Object.entries(programs))
    writeFileSync(join(thorp.bin, name), `#!/bin/sh\n${line}\n`, { mode: 0o755 })
})
afterAll(() => thorp.close())

describe.each(Object.entries(SHELLS))('in %s', (name, { args, setUp }) => {
  const program = which.sync(name, { nothrow: true })

  test.skipIf(!program)('Tab completes commands, options, paths and what Thorp has, and runs none of it', async () => {
    const env = { ...thorp.env, TERM: 'dumb', PATH: `${thorp.bin}:/usr/bin:/bin` }
    const shell = spawn(program, args, { cwd: thorp.home, env, cols: 200 })
    onTestFinished(() => shell.kill('SIGKILL'))
    const said = join(thorp.home, 'said')

    async function wordsAfter(keys) {
      shell.write(`${keys}\r`)
      await expect.poll(() => existsSync(said), { message: keys }).toBe(true)
      const words = readFileSync(said, 'utf8').trimEnd().split('\n')
      rmSync(said)
      return words
    }
    await wordsAfter(`${setUp}; say ready`)

    const cases = {
      'chan\tcre\t': ['channel', 'create'],
      '--json agent add web\t--perm\ted\t': ['--json', 'agent', 'add', 'website', '--permissions', 'edit'],
      'agent set website --memory=res\t@\t': ['agent', 'set', 'website', '--memory=resident', '@checker'],
      'post website "two words" --attach not\t': ['post', 'website', 'two words', '--attach', 'notes.txt'],
      'new pro\t': ['new', expect.stringMatching(/^project\/?$/)],
      'show run\t': ['show', waiting.run],
      'approve \t': ['approve', waiting.request],
      'hide @m\t': ['hide', '@mender'],
      'space delete Z\t': ['space', 'delete', ODD_NAME],
    }
    // Ctrl+A, then a command that writes the line's words down.
    for (const [keys, words] of Object.entries(cases))
      expect(await wordsAfter(`thorp ${keys}\x01say `)).toEqual(['thorp', ...words])
    expect(existsSync(join(thorp.home, 'ran'))).toBe(false)
  })
})

const offers = async (line, options) => (await thorp.run(['__complete', '--', line], options)).stdout.split('\n')

test('offers carry what tells them apart', async () => {
  expect(await offers('thorp history ')).toContain('website\tThe site: all of it')
  expect(await offers('thorp deny ')).toEqual(['words', `${waiting.request}\t@mender: touch x`])
  expect(await offers(`thorp post ${waiting.channel} hi --thread "`)).toEqual([
    'words',
    expect.stringMatching(`^${waiting.message}\t.*@mender please`),
  ])
  expect(await offers('thorp help agent ')).toContain('add\tadd a coding agent to a channel')
  expect(await offers('thorp join URL --repo website=')).toEqual(['folders'])
})

test('with no Thorp running, commands still complete and none is started', async () => {
  const env = { THORP_HOME: join(thorp.dir, 'unused') }
  const commands = await offers('thorp ', { env })
  expect(commands).toContain('runs\tlist runs, oldest first')
  expect(commands.join()).not.toContain('__complete')
  expect(await offers('thorp history ', { env })).toEqual([''])
  expect(existsSync(env.THORP_HOME)).toBe(false)
})
