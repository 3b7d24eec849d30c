import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { problemTexts } from '../../src/protocol/problem.ts'
import { personAt } from '../support/external-machine.ts'
import { gate, PROVIDERS, reply, write } from '../support/scenes.ts'
import { gitIn } from '../support/scratch.ts'
import { joinThorp, listenLive, outcomeOf } from '../support/team.ts'
import { openViewer } from '../support/terminal-stream.ts'
import { startThorp } from '../support/thorp.ts'

let [hub, one, two, person] = []
beforeAll(async () => {
  hub = await startThorp({ env: { THORP_LOCAL_HOST: 'off' } })
  one = await joinThorp(hub, 'one', { before: (machine) => (person = personAt(machine)) })
  two = await joinThorp(hub, 'two')
})
afterAll(async () => {
  person.close()
  await Promise.all([one.close(), two.close()])
  await hub.close()
  expect(hub.log).not.toContain(problemTexts.linkUnreadable)
})

let channels = 0

/** A channel of `one`'s with an agent on that machine, and `two` as a member. */
async function shared({ flags = [], permissions = 'edit' } = {}) {
  await expect.poll(connected(one)).toBe(true)
  const channel = `shared-${++channels}`
  const repo = one.makeRepo()
  await one.cli('channel', 'create', channel, '--repo', repo.path, ...flags)
  await one.api.channels.addMember({ channel, person: 'two' })
  const { handle } = await one.api.agents.add({ channel, provider: 'claude', permissions })
  async function mention(steps, { by = one, on = one, to = handle, thread = undefined } = {}) {
    const marker = on.models.script(steps)
    const { message, runs } = await by.api.messages.post({ channel, text: `@${to} ${marker}`, thread })
    const [{ id }] = runs
    return {
      id,
      message,
      ended: () => by.api.runs.wait({ id }),
      requests: () => on.models.requests('claude').filter(({ text }) => text.includes(marker)),
      answers: async (reader = by) =>
        (await reader.api.messages.list({ channel })).messages.filter(({ replyTo }) => replyTo === message.id),
    }
  }
  function cloneOn(machine) {
    gitIn(machine.dir, machine.env)('clone', '-q', repo.remote, channel)
    return join(machine.dir, channel)
  }
  return { channel, repo, handle, mention, cloneOn }
}

const connected = (machine) => async () =>
  (await hub.api.hosts.list()).find(({ id }) => id === machine.hostId).connected

async function requestAt(machine, fits = () => true) {
  const open = async () => (await machine.api.desk.list()).find((request) => request.answerable && fits(request))
  await expect.poll(open).toBeDefined()
  return open()
}

test("a teammate's mention runs on the owner's machine, and asks the owner until they trust that person", async () => {
  const here = await shared({ permissions: 'run' })
  const first = await here.mention([{ shell: 'echo secret-output > made.txt; cat made.txt' }, reply('Made it')], {
    by: two,
  })
  const { id } = await requestAt(one)
  expect(await two.api.desk.list()).toEqual([])
  expect(await outcomeOf(two.api.desk.answer({ id, answer: { type: 'approve' } }))).toBe('forbidden')
  await one.cli('approve', id)
  expect(await first.ended()).toMatchObject({
    state: 'done',
    permissions: 'ask',
    hostId: one.hostId,
    publication: { state: 'pushed' },
  })
  for (const reader of [one, two]) expect(await first.answers(reader)).toMatchObject([{ text: 'Made it' }])
  expect(two.models.requests('claude')).toEqual([])

  const outputs = async () =>
    (await two.api.runs.transcript({ id: first.id })).entries.flatMap(({ event }) => event.output ?? [])
  expect(await outputs()).toEqual([])
  await one.cli('agent', 'set', here.channel, here.handle, '--open-output', '--answerers', 'two')
  expect((await outputs()).join()).toContain('secret-output')
  const second = await here.mention([{ shell: 'touch again' }, reply('Again')], { by: two })
  await two.cli('approve', (await requestAt(two)).id)
  await second.ended()

  await one.cli('host', 'allow', '--trust', 'TWO')
  expect(await (await here.mention([{ shell: 'touch more' }, reply('More')], { by: two })).ended()).toMatchObject({
    state: 'done',
    permissions: 'run',
  })
  await one.cli('host', 'forbid', '--trust', 'two')
})

test('a run on a joined machine is steered across a cut link and resumed, in no conversation but its hub’s', async () => {
  const here = await shared()
  const working = gate()
  const first = await here.mention([working.step, reply('Both')])
  await working.reached
  const thread = first.message.id
  one.cable.cut()
  const { runs } = await one.api.messages.post({ channel: here.channel, text: `@${here.handle} also this`, thread })
  one.cable.mend()
  await expect.poll(() => one.api.runs.get(runs[0])).toMatchObject({ steering: { receipt: 'sent' } })
  working.open({ text: 'What it learned' })
  expect(await one.api.runs.wait(runs[0])).toMatchObject({ state: 'done', replyId: (await first.ended()).replyId })

  async function remembers() {
    const next = await here.mention([reply('Done')], { thread })
    expect((await next.ended()).state).toBe('done')
    return JSON.stringify(next.requests()[0].body).includes('What it learned')
  }
  expect(await remembers()).toBe(true)
  // Without this record, it is like any conversation that the machine's owner has had in a terminal.
  const record = readdirSync(join(one.data, 'private/team'), { recursive: true }).find((it) =>
    it.endsWith('conversations'),
  )
  rmSync(join(one.data, 'private/team', record), { recursive: true })
  expect(await remembers()).toBe(false)
})

test('a question, a sub-agent’s request and a diff all cross the link', async () => {
  const here = await shared({ permissions: 'ask' })
  const last = gate()
  const { id, ended } = await here.mention([
    { ask: { question: 'Which store?', options: ['SQLite', 'Files'] } },
    write('store.txt', 'SQLite\n'),
    { subagent: [{ shell: 'touch child.txt' }, { text: 'Child done.' }] },
    last.step,
  ])
  const asked = async (text) => (await requestAt(one, ({ summary }) => summary === text)).id
  await one.cli('answer', await asked('Which store?'), 'SQLite')
  await one.cli('approve', await asked('store.txt'))
  await one.cli('approve', await asked('touch child.txt'))
  await expect.poll(async () => JSON.stringify(await one.api.runs.transcript({ id }))).toContain('subagent-ended')
  expect((await one.api.runs.diff({ id })).patch).toMatch(/child\.txt.*\+SQLite/s)
  last.open(reply('Done'))
  expect(await ended()).toMatchObject({ state: 'done' })
})

test('a machine runs only in a clone and with a setup command that its owner approved on it', async () => {
  const here = await shared({ flags: ['--setup', 'touch ready'] })
  const add = () => two.api.agents.add({ channel: here.channel, provider: 'claude', permissions: 'edit' })
  await expect(add()).rejects.toMatchObject({ problem: { code: 'folderUnmapped', params: { name: 'two-laptop' } } })
  const clone = here.cloneOn(two)
  await two.cli('host', 'allow', '--repo', `${here.channel}=${clone}`)
  const { handle: to } = await add()
  await two.cli('host', 'forbid', '--repo', here.channel)
  const attempt = async () => (await here.mention([reply('Here')], { by: two, on: two, to })).ended()
  expect((await attempt()).problem).toMatchObject({ code: 'setupUnapproved', detail: 'touch ready' })
  await two.cli('host', 'allow', '--setup', here.channel)
  expect((await attempt()).problem.code).toBe('folderUnmapped')
  expect(await outcomeOf(one.api.agents.checkFolder({ channel: here.channel, handle: to }))).toBe('folderUnmapped')
  const failing = (await one.api.doctor.check({ channel: here.channel })).filter(({ ok }) => !ok)
  expect(failing[0].finding.code).toBe('folderUnmapped')
  expect(await outcomeOf(two.api.hosts.checkFolder({ path: clone }))).toBe('folderUnapproved')
  expect((await two.api.hosts.listFolders({ path: two.dir })).folders).toEqual([])
  expect(await outcomeOf(two.api.agents.add({ channel: here.channel, provider: 'acp', command: 'cat' }))).toBe(
    'commandUnapproved',
  )
  await two.cli('host', 'allow', '--repo', `#${here.channel}=${clone}`)
  expect(await attempt()).toMatchObject({ state: 'done', hostId: two.hostId })
  expect(await two.api.channels.folder({ channel: here.channel })).toMatchObject({ folder: clone })
})

test("in a room, a Codex on another machine goes on with the waker's branch, and asks its own owner", async () => {
  const here = await shared({ flags: ['--room'] })
  await two.cli('host', 'allow', '--repo', `${here.channel}=${here.cloneOn(two)}`)
  const { handle } = await two.api.agents.add({ channel: here.channel, provider: 'codex', permissions: 'run' })
  const next = two.models.script([{ shell: 'cp draft.txt copy.txt' }, reply('Copied')])
  const first = await (
    await here.mention([write('draft.txt', 'draft\n'), reply(`Yours ${next}`, { to: [handle] })])
  ).ended()
  const { id, runId } = await requestAt(two)
  await two.api.desk.answer({ id, answer: { type: 'approve' } })
  expect(await two.api.runs.wait({ id: runId })).toMatchObject({
    state: 'done',
    permissions: 'ask',
    branch: first.branch,
  })
  expect(gitIn(here.repo.remote, one.env)('show', `${first.branch}:copy.txt`)).toBe('draft')
})

describe('one reply, and no event lost or repeated,', () => {
  const breaks = {
    'when the link is cut': [() => one.cable.cut(), () => one.cable.mend()],
    'when the hub is killed': [() => hub.kill(), () => hub.start()],
    'when the host is killed': [() => one.kill(), () => one.start()],
  }
  test.each(Object.keys(breaks))('%s during a run', async (name) => {
    const [fail, mend] = breaks[name]
    const here = await shared()
    const [before, during] = [gate(), gate()]
    const mention = await here.mention([write('a.txt'), before.step, during.step])
    await before.reached
    await fail()
    before.open(write('b.txt'))
    await during.reached
    during.open(reply('Done'))
    await mend()

    expect(await mention.ended()).toMatchObject({ state: 'done', publication: { state: 'pushed', stat: { files: 2 } } })
    expect(await mention.answers()).toMatchObject([{ text: 'Done' }])
    const { entries } = await one.api.runs.transcript({ id: mention.id })
    const tools = entries
      .filter(({ event }) => event.type.startsWith('tool-'))
      .map(({ event }) => event.tool?.name ?? 'end')
    expect(tools).toEqual(['Write', 'end', 'Write', 'end', 'channel_post', 'end'])
    expect(mention.requests()).toHaveLength(4)
  })

  test('when the link is cut again and again, at every step', async () => {
    const here = await shared()
    const live = await listenLive(hub.url, one.token)
    const cutAt = new Set()
    live.socket.on('message', () => {
      const step = live.changes().findLast(({ run }) => run)?.run.step
      if (!step || step === 'ended' || cutAt.has(step)) return
      cutAt.add(step)
      one.cable.cut()
      one.cable.mend()
    })
    const mention = await here.mention([write('a.txt'), reply('Done')])
    expect(await mention.ended()).toMatchObject({ state: 'done', publication: { state: 'pushed' } })
    live.socket.close()
    expect([...cutAt]).toEqual(expect.arrayContaining(['preparing', 'working', 'publishing']))
    expect(await mention.answers()).toMatchObject([{ text: 'Done' }])
    expect(mention.requests()).toHaveLength(3)
  })
})

test.each(PROVIDERS)('a resident %s that is interrupted while its link is cut stays', async (provider) => {
  const here = await shared()
  const { handle } = await one.api.agents.add({ channel: here.channel, provider, memory: 'resident' })
  const held = gate()
  const first = await here.mention([held.step], { to: handle })
  await held.reached
  one.cable.cut()
  await expect.poll(connected(one)).toBe(false)
  const interrupted = one.api.runs.interrupt({ id: first.id })
  await expect.poll(async () => (await one.api.runs.get({ id: first.id })).stopping).toBe(true)
  one.cable.mend()
  await interrupted

  const { state, sessionId, session } = await first.ended()
  expect([state, session.status]).toEqual(['stopped', 'resting'])
  const second = await here.mention([reply('Still here')], { to: handle })
  expect(await second.ended()).toMatchObject({ state: 'done', sessionId })
})

test('a mention waits visibly for a machine that is away, whose sessions are unknown meanwhile', async () => {
  const here = await shared()
  const held = gate()
  const first = await here.mention([held.step])
  await held.reached
  const status = async () => (await one.api.sessions.list({})).find(({ run }) => run?.id === first.id)?.state
  await expect.poll(status).toMatchObject({ status: 'working' })
  one.cable.cut()
  await expect.poll(status).toMatchObject({ status: 'unknown', lastKnown: 'working' })

  expect(await one.run(['ls'])).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('cannot be reached') })
  const second = await here.mention([reply('Back')])
  expect((await two.api.runs.get({ id: second.id })).state).toBe('queued')
  expect(await two.api.doctor.check({ channel: here.channel })).toMatchObject([
    { check: 'host', finding: { code: 'hostOffline' } },
  ])
  one.cable.mend()
  await expect.poll(status).toMatchObject({ status: 'working' })
  held.open(reply('Done'))
  expect(await Promise.all([first.ended(), second.ended()])).toMatchObject([{ state: 'done' }, { state: 'done' }])
})

test("a personal session is its owner's alone, is never stored by the hub, and is typed into only by opt-in", async () => {
  const steps = [
    { text: 'private-answer', claude: { name: 'Bash', input: { command: 'touch private-command' } } },
    { text: 'private-end' },
  ]
  const prompt = `private-prompt ${one.models.script(steps)}`
  const { id } = await one.cli('new', person.cwd, '--provider', 'claude', '--prompt', prompt, '--detach')
  const request = await requestAt(one, ({ sessionId }) => sessionId === id)
  expect(request.summary).toContain('private-command')
  expect((await one.api.sessions.get({ id })).task).toContain('private-prompt')
  expect((await one.cli('desk')).filter(({ sessionId }) => sessionId === id)).toHaveLength(1)
  for (const other of [hub, two]) {
    expect(JSON.stringify([await other.api.sessions.list({ all: true }), await other.api.desk.list()])).not.toContain(
      id,
    )
    expect(await outcomeOf(other.api.sessions.history({ id }))).toBe('noSuchSession')
  }

  const file = join(hub.dir, 'backup')
  await hub.cli('export', file)
  const dir = join(hub.data, 'private')
  const stored = readdirSync(dir)
    .filter((name) => name.startsWith('thorp.db'))
    .map((name) => readFileSync(join(dir, name)))
  for (const bytes of [Buffer.concat(stored), gunzipSync(readFileSync(file))]) {
    expect(bytes.includes(id)).toBe(true)
    expect(/private-(prompt|answer|command)/.exec(bytes.toString('latin1'))?.[0]).toBeUndefined()
  }

  await hub.kill()
  await hub.start()
  expect(await requestAt(one, ({ sessionId }) => sessionId === id)).toMatchObject({
    id: request.id,
    summary: request.summary,
  })

  const view = (viewer) => openViewer(hub.url, id, { headers: { authorization: `Bearer ${viewer.token}` } })
  await one.cli('share', id, 'two')
  const watchers = [await view(one), await view(two)]
  for (const watcher of watchers) {
    await expect.poll(watcher.text).toContain('private-command')
    watcher.type('\r')
  }
  expect(JSON.stringify(await two.api.sessions.history({ id }))).toContain('private-prompt')
  expect(await outcomeOf(two.api.sessions.stop({ id }))).toBe('viewOnly')
  expect(await outcomeOf(one.api.sessions.send({ id, text: 'Hello' }))).toBe('terminalsOff')
  await one.cli('share', id)
  await expect.poll(() => watchers[1].socket.readyState).toBe(WebSocket.CLOSED)
  await expect(view(two)).rejects.toThrow('404')
  expect(existsSync(join(person.cwd, 'private-command'))).toBe(false)

  await one.cli('host', 'allow', '--terminals')
  const typist = await view(one)
  await expect.poll(typist.text).toContain('private-command')
  typist.type('\r')
  await expect.poll(() => existsSync(join(person.cwd, 'private-command'))).toBe(true)

  await one.cli('host', 'forbid', '--summaries')
  expect((await one.api.sessions.list({ all: true })).map((buddy) => buddy.id)).not.toContain(id)
  expect((await one.cli('ls')).map((buddy) => buddy.id)).toContain(id)
  await one.cli('stop', id)
})

test('revoking a person cuts them off at once; their machine saves its work, and keeps its own workspace', async () => {
  await two.cli('channel', 'create', 'mine', '--solo')
  const here = await shared()
  const clone = here.cloneOn(two)
  await two.cli('host', 'allow', '--repo', `${here.channel}=${clone}`)
  const { handle: to } = await two.api.agents.add({ channel: here.channel, provider: 'claude', permissions: 'edit' })
  const held = gate()
  const { id } = await here.mention([write('half.txt', 'half\n'), held.step], { by: two, on: two, to })
  await held.reached
  const live = await listenLive(hub.url, two.token)

  expect(await outcomeOf(hub.api.people.revoke({ person: 'two' }))).toBe('confirmStop')
  await hub.cli('people', 'revoke', 'two', '--stop-runs')
  await live.closed
  expect(await outcomeOf(two.api.channels.list())).toBe('signedOut')
  const run = await one.api.runs.wait({ id })
  expect(run).toMatchObject({ state: 'stopped', problem: { code: 'stoppedByRevocation' } })
  expect(await one.api.agents.list({ channel: here.channel })).toMatchObject([{ handle: here.handle }])
  // Saving names the branch, which the machine can no longer tell the hub.
  const saved = () => gitIn(clone, two.env)('log', '--patch', `--branches=${to}/*`, '--', 'half.txt')
  await expect.poll(saved).toMatch(/^\+half$/m)
  expect((await two.cli('status')).team.problem.code).toBe('machineRevoked')

  expect((await two.run(['channel', 'list'])).stderr).toContain('no longer knows this machine')
  await two.cli('leave')
  expect(await two.cli('channel', 'list')).toMatchObject([{ name: 'mine' }])
})
