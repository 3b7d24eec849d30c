// The host as on macOS at its worst: no watch ever fires, and no folder may be opened for git. `ps` and `lsof` are stand-ins.
import { join } from 'node:path'
import { afterAll, expect, onTestFinished, test, vi } from 'vitest'
import { scratch, writeFiles } from '../../test/support/scratch.ts'
import { checkFolder } from './git/folders.ts'
import { cwdOf } from './os/processes.ts'
import { findClaude } from './providers/claude/external/finder.ts'
import { findCodex } from './providers/codex/external/finder.ts'
import { roleOf } from './providers/codex/external/holder.ts'
import { sessionAt } from './roster/caller.ts'

const mac = vi.hoisted(() => {
  const platform = process.platform
  Object.defineProperty(process, 'platform', { value: 'darwin' })
  return { platform, command: '', opened: '', lock: '', calls: [] }
})
afterAll(() => Object.defineProperty(process, 'platform', { value: mac.platform }))

const START = 'Sun Jan  3 01:02:03 2027'
const THREAD = '01900000-0000-7000-8000-000000000000'

vi.mock('node:fs', async (original) => ({
  ...(await original()),
  watch: () => ({ on: () => ({ close() {} }) }),
}))
vi.mock('node:fs/promises', async (original) => ({
  ...(await original()),
  opendir: () => Promise.reject(Object.assign(new Error('operation not permitted'), { code: 'EPERM' })),
}))
vi.mock('node:child_process', async (original) => ({
  ...(await original()),
  spawnSync: () => expect.unreachable('It would block.'),
  execFile(program, _args, _options, done) {
    mac.calls.push(program)
    const row = `${process.pid}     0   400 S+   ${START}     ${mac.command}\n`
    setImmediate(done, null, program === '/bin/ps' ? row : `p${process.pid}\nf7\nn${mac.opened}\n`)
  },
}))
vi.mock('./environment/probe.ts', () => ({ probe: async () => ({ stdout: `p${process.pid}\nf9\nn${mac.lock}\n` }) }))

function machine() {
  const { dir, remove } = scratch()
  onTestFinished(remove)
  const found = []
  const context = { env: { HOME: dir }, dataDir: join(dir, 'data'), changed: (it) => found.push(it), ended() {} }
  const entry = { pid: process.pid, sessionId: THREAD, cwd: dir, startedAt: 1, procStart: START }
  Object.assign(mac, { opened: dir, calls: [] })
  return {
    dir,
    seen: () => found.at(-1)?.observe(),
    register: (more) =>
      writeFiles(dir, { [`.claude/sessions/${process.pid}.json`]: JSON.stringify({ ...entry, ...more }) }),
    async find(finderOf) {
      const finder = finderOf(context)
      onTestFinished(() => finder.close())
      await finder.ready
    },
  }
}

test('a session and its wait are found though every event is lost, with one look at its process', async () => {
  const { find, register, seen } = machine()
  mac.command = 'claude HOME=/Users/me'
  await find(findClaude)
  register({ status: 'busy' })
  await expect.poll(() => seen()?.activity).toBe('working')
  register({ status: 'waiting', waitingFor: 'permission prompt' })
  await expect.poll(() => seen().requests).toHaveLength(1)
  expect(mac.calls).toEqual(['/bin/ps'])
})

test('one of Thorp’s own sessions is looked up once, however often its state changes', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  onTestFinished(() => void vi.useRealTimers())
  const { dir, find, register, seen } = machine()
  Object.assign(mac, { command: 'claude -p THORP_SESSION=ses_1', opened: join(dir, 'data/private/sessions/ses_1') })
  register({ status: 'idle' })
  await find(findClaude)
  for (const status of ['busy', 'waiting']) {
    register({ status })
    await vi.advanceTimersToNextTimerAsync()
  }
  expect([seen(), mac.calls]).toEqual([undefined, ['/bin/ps', '/usr/sbin/lsof']])
})

test.for([
  ['codex-tui', true],
  ['codex_exec', false],
])('"codex review this" begun by %s takes messages: %s', async ([originator, takes]) => {
  const { dir, find, seen } = machine()
  const meta = { type: 'session_meta', payload: { id: THREAD, cwd: dir, originator } }
  const lock = `.codex/thread-writer-locks/${THREAD}.lock`
  writeFiles(dir, {
    [lock]: '',
    [`.codex/sessions/2024/06/10/rollout-2024-06-10T00-00-00-${THREAD}.jsonl`]: `${JSON.stringify(meta)}\n`,
  })
  Object.assign(mac, { command: '/opt/bin/codex review this HOME=/Users/me', lock: join(dir, lock) })
  await find(findCodex)
  expect(seen().can.message.ok).toBe(takes)
})

test.for([
  ['codex please review the app-server', 'terminal'],
  ['codex -p review --search fix e and f', 'terminal'],
  ['codex -C review', 'terminal'],
  ['codex -c a=b resume --last review it', 'terminal'],
  ['codex TITLE=code review today', 'terminal'],
  ['codex -m gpt exec fix the app-server', 'exec'],
  ['codex -C /Users/me/My Shop e go', 'exec'],
  ['/Applications/My Editor.app/bin/codex -c name=a b app-server', 'server'],
  ['/opt/codex-app-server --listen x', 'server'],
])('%s is a %s', ([line, role]) => expect(roleOf(line.split(' ')).role).toBe(role))

test('a folder’s name is read back from the escapes of lsof', async () => {
  mac.opened = '/Users/me/caf\\xc3\\xa9 \\xe6\\x9d\\x91'
  expect(await cwdOf(process.pid)).toBe('/Users/me/café 村')
})

test('a folder that the privacy controls close is refused with that cause', async () => {
  await expect(checkFolder('~/Documents/shop', { HOME: '/Users/me' })).rejects.toMatchObject({
    problem: { code: 'folderProtected', params: { folder: '/Users/me/Documents/shop' } },
  })
})

test.for([
  ['curl THORP_SESSION=ses_1 HOME=/Users/me', '127.0.0.1:50000->127.0.0.1:4870', 'ses_1'],
  ['curl THORP_SESSION=ses_1', '127.0.0.1:4870->127.0.0.1:50000', null],
  ['curl HOME=/Users/me', '127.0.0.1:50000->127.0.0.1:4870', null],
])('a call from port 50000, where "%s" has the socket %s, comes from %s', async ([command, opened, session]) => {
  Object.assign(mac, { command, opened })
  expect(await sessionAt(50_000)).toBe(session)
})
