import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { lstatSync, mkdirSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { forever, is, watchExternals, watchedMachine } from '../../../test/support/external.ts'
import { startMachine, until } from '../../../test/support/external-machine.ts'
import { PROVIDERS } from '../../../test/support/scenes.ts'
import { writeFiles } from '../../../test/support/scratch.ts'
import { processRows } from '../../system/processes.ts'
import { createArchive } from '../archive/index.ts'
import { endProcess } from '../os/processes.ts'

const processOf = (pid) => processRows([pid])[0]
const HEADLESS = { claude: ['-p'], codex: ['exec'] }

/** A process that only sleeps, and a function that writes a registry entry for it. */
function sleeper({ person, home }) {
  const { pid } = person.run('sleep', ['600'])
  const entry = { pid, sessionId: randomUUID(), cwd: person.cwd, startedAt: 1, procStart: processOf(pid).start }
  const register = (more) =>
    writeFiles(home, { [`.claude/sessions/${pid}.json`]: JSON.stringify({ ...entry, ...more }) })
  return { ...entry, register }
}

test('a reused pid is neither shown nor signalled', async () => {
  const machine = await watchedMachine()
  const [stranger, session] = [sleeper(machine), sleeper(machine)]
  stranger.register({ procStart: '1', status: 'busy' })
  session.register({ status: 'idle' })
  await machine.sees(is('resting'))
  expect(machine.all()).toHaveLength(1)
  expect(await machine.externals.isLive({ provider: 'claude', providerSessionId: stranger.sessionId })).toBe(false)

  await endProcess({ pid: stranger.pid, start: '1' })
  expect(processOf(stranger.pid)).toBeDefined()
})

test('an entry that does not say enough is Unknown, and one with no start time is not stopped', async () => {
  const machine = await watchedMachine()
  const { register, pid } = sleeper(machine)
  register({ status: 'busy' })
  await machine.sees(is('working'))
  writeFiles(machine.home, { [`.claude/sessions/${pid}.json`]: '{"pid":' })
  register({ status: 'dreaming' })
  await machine.sees(is('unknown', { lastKnown: 'working' }))
  register({ status: 'busy', procStart: undefined })
  const { id } = await machine.sees(is('unknown', {}, { can: { stop: { ok: false } } }))
  await expect(machine.externals.stop(id)).rejects.toMatchObject({ problem: { code: 'externalUnverified' } })
  expect(machine.all()).toHaveLength(1)
})

test('finds sessions again after the provider’s folder has been removed', async () => {
  const machine = await watchedMachine()
  sleeper(machine).register({ status: 'idle' })
  await machine.sees(is('resting'))
  rmSync(join(machine.home, '.claude'), { recursive: true })
  await machine.sees(is('done'))
  sleeper(machine).register({ status: 'busy' })
  await machine.sees(is('working'))
})

test('a process that ignores SIGTERM is still stopped', async () => {
  const { person } = await watchedMachine()
  const child = person.run('sh', ['-c', 'trap "" TERM; echo ready; exec sleep 600'], { stdio: 'pipe' })
  await once(child.stdout, 'data')
  const exit = once(child, 'exit')
  await endProcess(processOf(child.pid))
  expect(await exit).toEqual([null, 'SIGKILL'])
})

test.for(PROVIDERS)(
  'three sessions of %s in one folder are three, and Thorp’s own is not among them',
  async (provider) => {
    const { person, models, env, options, live, dir } = await watchedMachine()
    const command = () => [provider, ...HEADLESS[provider], `go ${models.script([forever])}`]
    /** Like a keeper: the parent's folder is the session's, and the child works in the project. */
    const kept = (folder) => {
      mkdirSync(folder, { recursive: true })
      const args = ['-c', '(cd "$0" && exec "$@"); :', person.cwd, ...command()]
      person.run('sh', args, { cwd: folder, env: { ...env, THORP_SESSION: 'ses_1' }, stdio: 'ignore' })
    }
    const arrived = (count) => until(() => models.requests(provider).length === count)
    kept(join(options.dataDir, 'private/sessions/ses_1'))
    await arrived(1)
    kept(join(dir, 'another-thorp'))
    for (const _ of [1, 2]) person.run(provider, command().slice(1), { stdio: 'ignore' })
    await arrived(4)
    const tasks = [2, 3, 4].map((n) => `go script-${n}-plays`)
    await expect
      .poll(() =>
        live()
          .map(({ task }) => task)
          .sort(),
      )
      .toEqual(tasks)
  },
)

test('honours the providers’ folders in the environment, and changes nothing in them', async () => {
  const { person, models, home, options, close } = await startMachine()
  onTestFinished(close)
  const children = PROVIDERS.map((provider) =>
    person.run(provider, [...HEADLESS[provider], `hello ${models.script([forever])}`], { stdio: 'ignore' }),
  )
  const env = { HOME: '/nonexistent', CLAUDE_CONFIG_DIR: join(home, '.claude'), CODEX_HOME: join(home, '.codex') }
  const look = async () => {
    const { externals, live } = await watchExternals({ ...options, env })
    const archive = createArchive({ ...options, env })
    const { sessions } = await archive.list({ text: 'hello', limit: 5 })
    for (const session of sessions)
      await Promise.all([archive.history(session, { limit: 5 }), externals.isLive(session)])
    await Promise.all([externals.close(), archive.close()])
    return live().length === 2 && sessions.length === 2
  }
  const files = () => readdirSync(home, { recursive: true }).map((name) => [name, lstatSync(join(home, name)).ctimeMs])
  await until(look)

  // Paused, so that any change would be Thorp's.
  await until(() => PROVIDERS.every((provider) => models.requests(provider).length > 0))
  for (const { pid } of children) process.kill(-pid, 'SIGSTOP')
  await until(look)
  const before = files()
  await until(look)
  expect(files()).toEqual(before)
})
