import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { WebSocket } from 'ws'
import { createApi } from '../../src/protocol/client.ts'
import { LIVE_PATH } from '../../src/protocol/live.ts'
import { serveJson } from '../support/mock-server.ts'
import { bareHome, gitIn, makeRepo, scratch, writeFiles } from '../support/scratch.ts'
import { BUILT, startThorp } from '../support/thorp.ts'

const channel = 'postbox'

/** Redeems a sign-in link, as a browser does. */
async function signIn(link) {
  const { origin, hash } = new URL(link)
  let token = ''
  const api = createApi(async (path, body) => {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
    const response = await fetch(origin + path, { method: 'POST', headers, body })
    return { ok: response.ok, body: await response.text() }
  })
  token = (await api.auth.redeem({ code: hash.replace('#signin=', '') })).token
  return { api, origin, token }
}

async function snapshotOf({ origin, token }) {
  const socket = new WebSocket(origin.replace('http', 'ws') + LIVE_PATH, ['thorp', `bearer.${token}`])
  const [frame] = await once(socket, 'message')
  socket.terminate()
  return JSON.parse(frame).snapshot
}

const processes = () =>
  execFileSync('ps', ['-A', '-o', 'pid=,ppid=,state='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith('Z'))

/** A function that gives those of a process and its present descendants that still run. */
function watchFamily(pid) {
  const [all, family] = [processes(), new Set([String(pid)])]
  for (const member of family) for (const [child, parent] of all) if (parent === member) family.add(child)
  return () => processes().filter(([id]) => family.has(id))
}

const filesIn = (dir) =>
  readdirSync(dir, { recursive: true }).map((path) => `${path} ${statSync(join(dir, path)).mtimeMs}`)

describe('thorp demo', () => {
  let [machine, env, tmp, own, untouched, neighbour, child, link, api, client] = []
  const calls = []

  beforeAll(async () => {
    machine = scratch()
    const { home, env: bare } = bareHome(machine.dir)
    ;[tmp, own] = [join(machine.dir, 'tmp dir'), join(home, 'own')]
    mkdirSync(tmp)
    makeRepo(own, bare)
    // With these settings, no commit and no push could succeed.
    writeFiles(home, { '.gitconfig': '[commit]\n\tgpgsign = true\n[protocol "file"]\n\tallow = never\n' })
    // It stands where the person's own Thorp would.
    neighbour = await serveJson(({ path }, response) => response.end(String(calls.push(path))))
    env = { ...bare, TMPDIR: tmp, THORP_HOME: join(home, 'data'), THORP_PORT: new URL(neighbour.url).port }
    untouched = filesIn(home)

    child = spawn(process.execPath, [BUILT, 'demo', '--print', '--json'], { env, stdio: ['ignore', 'pipe', 'inherit'] })
    link = JSON.parse((await once(createInterface(child.stdout), 'line'))[0]).url
    client = await signIn(link)
    api = client.api
  })

  afterAll(async () => {
    if (child.kill()) await once(child, 'exit')
    neighbour.close()
    machine.remove()
  })

  const remote = (...args) => gitIn(join(tmp, readdirSync(tmp)[0], 'remotes/postbox.git'), env)(...args)

  /** Mentions the agent, and gives each of its requests the same answer. */
  async function ask(text, type, where = {}) {
    const [{ id }] = (await api.messages.post({ channel, text, ...where })).runs
    const asked = []
    await expect
      .poll(async () => {
        for (const request of await api.desk.list()) {
          if (request.runId !== id || !request.answerable) continue
          asked.push(request.summary)
          await api.desk.answer({ id: request.id, answer: { type } })
        }
        return (await api.runs.get({ id })).step
      })
      .toBe('ended')
    const run = await api.runs.get({ id })
    return { run, asked, reply: (await api.messages.get({ id: run.replyId })).text }
  }

  test('opens on a review, a mended check, their collision and a waiting request, labelled as scripted', async () => {
    const { demo, channels, agents, requests, tasks, collisions } = await snapshotOf(client)
    expect([new URL(link).pathname, demo]).toEqual([`/channels/${channel}`, true])
    expect(channels).toMatchObject([{ topic: expect.stringContaining('follows a script') }])
    expect(agents).toMatchObject([{ handle: 'scripted', provider: 'acp' }])
    expect(requests.filter(({ runId }) => runId)).toMatchObject([
      { answerable: true, subject: { diff: expect.stringContaining('timeout') } },
    ])

    const [reviewed, mended] = tasks
    const saidIn = async ({ id }) => (await api.tasks.conversation({ id })).messages.map(({ text }) => text).join('\n')
    expect(await saidIn(reviewed)).toMatch(/A scripted reply.*src\/retry.js:3.*The README now says/s)
    expect(await saidIn(mended)).toMatch(/should still pass.*the check failed.*I was wrong/s)
    for (const task of [reviewed, mended])
      expect(task).toMatchObject({
        state: 'review',
        problem: null,
        check: { state: 'passed', commit: task.change.pushed },
      })
    expect(collisions).toMatchObject([{ taskIds: [reviewed.id, mended.id].sort(), files: ['src/retry.js'] }])
    expect(remote('show', `${reviewed.change.branch}:src/retry.js`)).toContain('MAX_ATTEMPTS = 5')
  })

  test('fills the village with several projects and every state, and starts no real session', async () => {
    const { buddies, projects, spaces, requests } = await snapshotOf(client)
    const states = new Set(buddies.map(({ state }) => state.status))
    expect([...states].sort()).toEqual(['done', 'error', 'needs-help', 'resting', 'unknown', 'working'])
    expect([projects.filter(({ spaceId }) => spaceId).length, spaces.length]).toEqual([4, 2])

    const [{ id, sessionId }] = requests
    await api.desk.answer({ id, answer: { type: 'approve' } })
    expect((await api.sessions.get({ id: sessionId })).state.status).toBe('working')
    expect((await api.sessions.history({ id: sessionId })).entries[0].event.type).toBe('prompt')
    await expect(api.sessions.create({ folder: own, provider: 'claude' })).rejects.toThrow('scripted')
  })

  test('makes a change and really runs a command once each is approved', async () => {
    const { run, asked } = await ask('@scripted add a TEST', 'approve')
    expect(asked).toEqual(['test/retry.test.js', 'node --test'])
    expect(JSON.stringify(await api.runs.transcript({ id: run.id }))).toContain('pass 3')
    expect(remote('log', '-1', '--format=%s', run.branch)).toBe('Test that a retry recovers')
  })

  test('changes nothing when it is denied, and says so', async () => {
    const { run, reply } = await ask('@scripted fix the typo', 'deny')
    expect(run).toMatchObject({ state: 'done', publication: { state: 'none' } })
    expect(reply).toMatch(/won’t edit `README.md`.*scripted/s)
  })

  test('makes a change for any mention, also for a scene that its branch has had', async () => {
    const [{ id: thread }] = (await api.messages.list({ channel })).messages
    const { run } = await ask('＠scripted　retry $& 日本語', 'approve', { thread })
    expect(remote('show', `${run.branch}:TODO.md`)).toContain('\n- retry $& 日本語\n')
  })

  test('refuses to work in a real repository', async () => {
    await expect(api.channels.create({ name: 'own', repo: own })).rejects.toThrow('leaves your own repositories alone')
  })

  test('ends at Ctrl+C with no process or folder left, and the person’s home and port as they were', async () => {
    const living = watchFamily(child.pid)
    // The demo, and the waiting run's keeper, bridge and agent.
    expect(living().length).toBeGreaterThanOrEqual(4)
    child.kill('SIGINT')
    expect(await once(child, 'exit')).toEqual([0, null])
    await expect.poll(living).toEqual([])
    expect([readdirSync(tmp), filesIn(env.HOME), calls]).toEqual([[], untouched, []])
  })
})

test.each(['SIGTERM', 'SIGKILL'])(
  'a demo that Thorp started is shared, and goes when Thorp gets %s',
  async (signal) => {
    const thorp = await startThorp({
      before({ dir, env }) {
        env.TMPDIR = join(dir, 'tmp')
        mkdirSync(env.TMPDIR)
      },
    })
    onTestFinished(thorp.close)
    await expect((await thorp.addPerson('member')).api.system.demo()).rejects.toMatchObject({
      problem: { code: 'forbidden' },
    })
    const links = await Promise.all([thorp.api.system.demo(), thorp.api.system.demo()])
    const [first, second] = await Promise.all(links.map(({ url }) => signIn(url)))
    expect([second.origin, (await second.api.desk.list()).at(-1)]).toMatchObject([first.origin, { name: '@scripted' }])
    expect(await snapshotOf({ origin: thorp.url, token: thorp.address().token })).toMatchObject({
      demo: false,
      channels: [],
    })
    const { providers } = await first.api.hosts.detect()
    expect(providers.map(({ state }) => state)).toEqual(['signed-out', 'signed-out', 'ready'])

    const living = watchFamily((await first.api.system.status()).pid)
    await thorp.kill(signal)
    await expect.poll(living).toEqual([])
    expect(readdirSync(thorp.env.TMPDIR)).toEqual([])
  },
)
