import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { mkdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { bundleKeeper, isRunning, readJournal } from '../../test/support/keeper.ts'
import { scratch } from '../../test/support/scratch.ts'
import { connectKeeper, onKeeperFrames, startKeeper, sweep } from '../host/keepers/keeper-link.ts'

const base = scratch()
let keeperPath
beforeAll(async () => {
  keeperPath = await bundleKeeper(base.dir)
})
afterAll(base.remove)

const ECHO = 'process.stdin.pipe(process.stdout)'

/** Keeps a Node script. */
async function keep(script, command = process.execPath) {
  const dir = join(base.dir, randomUUID())
  mkdirSync(dir)
  await startKeeper(keeperPath, dir, { command, args: ['-e', script], cwd: '/', env: { THORP_KEEPER: randomUUID() } })
  const [start] = readJournal(dir)
  onTestFinished(() => sweep(keeperPath, dir, start))
  return {
    dir,
    start,
    pids: start.processes.map(({ pid }) => pid),
    lines: () => readJournal(dir).flatMap((entry) => (entry.type === 'line' ? [entry.line] : [])),
    async exit() {
      await expect.poll(() => isRunning(start.processes[0].pid)).toBe(false)
      return readJournal(dir).at(-1)
    },
    async connect() {
      const socket = await connectKeeper(dir)
      const calls = []
      onKeeperFrames(socket, (frame) => frame.type === 'call' && calls.push(frame))
      return { socket, calls, send: (frame) => socket.write(`${JSON.stringify(frame)}\n`) }
    },
  }
}

test('journals whole lines, the end of stderr and the exit, with no host', async () => {
  const kept = await keep(`
    const bytes = Buffer.from('日本\\u2028語\\n')
    process.stderr.write('e'.repeat(100000) + 'last words')
    process.stdout.write(bytes.subarray(0, 4), () => setTimeout(() => {
      process.stdout.write(bytes.subarray(4))
      process.stdout.write('é'.repeat(6e6) + '\\nunfinished')
      process.exitCode = 7
    }, 50))`)
  const exit = await kept.exit()
  expect(exit).toMatchObject({
    type: 'exit',
    cause: 'own',
    status: 7,
    stderr: expect.stringMatching(/^e{3990}last words$/),
  })
  const [split, huge, unfinished] = kept.lines()
  expect([split, huge === 'é'.repeat(6e6), unfinished]).toEqual(['日本\u2028語', true, 'unfinished'])
})

test('writes a key once, across hosts, and journals only the key', async () => {
  const kept = await keep(
    `process.stdin.on('data', (data) => console.log(String(data).replaceAll('secret ', '').trim()))`,
  )
  const first = await kept.connect()
  first.send({ type: 'write', key: 'a', line: 'secret one' })
  await expect.poll(kept.lines).toEqual(['one'])
  first.socket.destroy()
  const second = await kept.connect()
  second.send({ type: 'write', key: 'a', line: 'secret again' })
  second.send({ type: 'write', key: 'b', line: 'secret two' })
  await expect.poll(kept.lines).toEqual(['one', 'two'])
  expect(readFileSync(join(kept.dir, 'journal.jsonl'), 'utf8')).not.toContain('secret')
})

test('passes over lines that are no frames, and frames that it does not know', async () => {
  const kept = await keep(ECHO)
  const host = await kept.connect()
  const newer = fc.string().map((type) => JSON.stringify({ type: `new ${type}`, key: type, line: 'unwanted' }))
  const junk = fc.oneof(fc.json(), fc.uint8Array(), newer, fc.constant('{"type":"write","key":"torn'))
  for (const line of fc.sample(junk, { seed: 1, numRuns: 500 }))
    for (const piece of [line, '\n']) host.socket.write(piece)
  host.send({ type: 'write', key: 'a', line: 'wanted' })
  await expect.poll(kept.lines).toEqual(['wanted'])
  expect(readJournal(kept.dir).map(({ type }) => type)).toEqual(['start', 'wrote', 'line'])
})

test('holds a call until a host answers it, and refuses one that is too large', async () => {
  const kept = await keep(ECHO)
  const post = (body) => fetch(`http://127.0.0.1:${kept.start.port}/path`, { method: 'POST', body })
  const response = post('本文')
  const first = await kept.connect()
  await expect.poll(() => first.calls).toMatchObject([{ method: 'POST', path: '/path', body: '本文' }])
  first.socket.destroy()
  const second = await kept.connect()
  await expect.poll(() => second.calls).toEqual(first.calls)
  second.send({ type: 'reply', id: first.calls[0].id, status: 201, headers: {}, body: '返事' })
  expect([(await response).status, await (await response).text()]).toEqual([201, '返事'])
  expect((await post('x'.repeat(2e6))).status).toBe(413)
})

test('stop ends descendants that detach, drop their environment or ignore SIGTERM', async () => {
  const stubborn = 'process.on("SIGTERM", () => {}); console.log(String(process.pid)); setInterval(() => {}, 1000)'
  const spawning = (script, options) =>
    `child_process.spawn(process.execPath, ['-e', ${JSON.stringify(script)}], { stdio: 'inherit', ${options} }).unref();`
  const orphaned = (options) => spawning(spawning(stubborn, options), '')
  const kept = await keep(
    spawning(stubborn, 'detached: true, env: {}') + orphaned('detached: true') + orphaned('env: {}') + stubborn,
  )
  await expect.poll(kept.lines).toHaveLength(4)
  ;(await kept.connect()).send({ type: 'stop' })
  expect(await kept.exit()).toMatchObject({ cause: 'stopped', status: 'SIGKILL' })
  expect(kept.lines().filter(isRunning)).toEqual([])
})

test('reports a program that cannot start', async () => {
  const kept = await keep('', '/no/such/program')
  expect(await kept.exit()).toMatchObject({ type: 'exit', status: expect.stringContaining('ENOENT') })
})

test('ends itself and its child when its folder is deleted', async () => {
  const kept = await keep(ECHO)
  rmSync(kept.dir, { recursive: true })
  await expect.poll(() => kept.pids.filter(isRunning)).toEqual([])
})

test('ends its child and says so when it is told to terminate', async () => {
  const kept = await keep(ECHO)
  process.kill(kept.pids[0], 'SIGTERM')
  expect(await kept.exit()).toMatchObject({ type: 'exit', cause: 'lost' })
  expect(isRunning(kept.pids[1])).toBe(false)
})

test('ends itself when it is given no child', async () => {
  const [code] = await once(spawn(process.execPath, [keeperPath], { cwd: base.dir, stdio: 'ignore' }), 'exit')
  expect(code).toBe(1)
})

test('a sweep spares a process that only has the same pid', async () => {
  const kept = await keep(ECHO)
  const processes = kept.start.processes.map(({ pid }) => ({ pid, start: 'earlier' }))
  await sweep(keeperPath, kept.dir, { ...kept.start, processes, mark: randomUUID() })
  expect(kept.pids.filter(isRunning)).toEqual(kept.pids)
})
