import { once } from 'node:events'
import { describe, expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { ProblemError } from '../../src/protocol/problem.ts'
import { useHub } from '../support/hub.ts'
import { gate } from '../support/scenes.ts'
import { NO_CHANGE, scriptedHost, summaryOf } from '../support/scripted-host.ts'
import { outcomeOf } from '../support/team.ts'
import { openViewer } from '../support/terminal-stream.ts'

const thorp = useHub({ env: { THORP_LOCAL_HOST: 'off' } })

let count = 0

/** A member of a new channel, with an agent there on a scripted host. */
async function member({ room = false, ...agent } = {}) {
  const channel = `member-${++count}`
  const host = await scriptedHost(thorp, channel)
  await thorp.api.channels.create({ name: channel, room })
  await host.api.channels.addMember({ channel, person: channel })
  const { handle } = await host.api.agents.add({ channel, provider: 'claude', ...agent })
  const mention = async () => (await host.api.messages.post({ channel, text: `@${handle} go` })).runs[0]
  /** A new run, once the hub has its session. */
  async function begin() {
    const run = await mention()
    await expect.poll(() => host.api.runs.get(run)).toMatchObject({ step: 'working' })
    return host.api.runs.get(run)
  }
  const leave = () => thorp.api.channels.removeMember({ channel, person: channel })
  return { ...host, channel, handle, mention, begin, leave }
}

const [working, idle] = [{ type: 'working' }, { type: 'idle' }]
const says = (text) => ({ type: 'text', text })

const observe = ({ hub }, id, state) => hub.observe({ summaries: [summaryOf(id, state)], complete: false })

test("a machine cannot take over another's session by naming its id", async () => {
  const [owner, other] = [await member(), await member()]
  const run = await owner.begin()
  await observe(other, run.sessionId)
  other.commands.prepare = async () => other.prepared(run.sessionId)
  const refused = await other.mention()
  await expect.poll(async () => (await other.api.runs.get(refused)).step).not.toBe('preparing')

  await owner.report(run, working, says('Mine'), idle)
  expect((await other.api.runs.transcript(refused)).entries).toEqual([])
  expect(await other.api.sessions.list({ all: true })).toEqual([])
  expect(await other.api.runs.wait(refused)).toMatchObject({ state: 'failed', sessionId: null })
  expect(await owner.api.runs.wait(run)).toMatchObject({ state: 'done', entryCount: 1 })
})

test('somebody who is taken out of a channel while their agent is being added leaves none there', async () => {
  const { api, channel, commands, leave } = await member()
  const checking = gate()
  commands.checkCommand = checking.step
  const adding = outcomeOf(api.agents.add({ channel, provider: 'acp', command: 'agent' }))
  await checking.reached
  await leave()
  checking.open({ program: 'agent' })
  expect(await adding).toBe('notMember')
  expect(await thorp.api.agents.list({ channel })).toEqual([])
})

test('a failure that leaves the desk with its owner leaves their buddy too', async () => {
  const { api, begin, report, leave } = await member()
  const run = await begin()
  await report(run, working, { type: 'failed', problem: { code: 'turnFailed' } }, idle)
  await api.runs.wait(run)
  expect(await api.sessions.list({})).toMatchObject([{ state: { status: 'error' } }])
  await leave()
  expect(await api.desk.list()).toEqual([])
  expect(await api.sessions.list({})).toMatchObject([{ state: { status: 'done' } }])
})

test("a resident's worktree that goes with its last run is gone from its earlier runs too", async () => {
  const { api, begin, report } = await member({ memory: 'resident' })
  const first = await begin()
  await report(first, working, says('Done'), idle)
  expect((await api.runs.wait(first)).worktree).toBe(first.worktree)
  const second = await begin()
  await api.runs.stop(second)
  expect([await api.runs.wait(second), await api.runs.get(first)]).toMatchObject([
    { worktree: null },
    { worktree: null },
  ])
})

test('stopping a buddy whose machine is away says so, and does not wait for it', async () => {
  const { api, begin, report, socket } = await member()
  const run = await begin()
  await report(run, working)
  socket.terminate()
  await expect.poll(() => api.sessions.list({})).toMatchObject([{ state: { status: 'unknown' } }])
  expect(await outcomeOf(api.sessions.stop({ id: run.sessionId }))).toBe('hostOffline')
})

test('revoking a machine closes the views of its terminals', async () => {
  const host = await member()
  const drawn = gate()
  const frame = { type: 'snapshot', data: 'Hello', cols: 80, rows: 24 }
  Object.assign(host.commands, {
    openTerminal: ({ viewerId }) => host.hub.showTerminal({ viewerId, frame }),
    tellTerminal: async () => void drawn.step(),
  })
  await observe(host, 'terminal')
  const { token } = await host.api.devices.createToken({ name: 'Elsewhere' })
  const viewer = await openViewer(thorp.url, 'terminal', { headers: { authorization: `Bearer ${token}` } })
  await drawn.reached
  // A round trip, so that no call is under way whose failure would close the view.
  await host.hub.observe({ summaries: [], complete: false })
  await thorp.api.hosts.revoke({ host: host.hostId })
  await expect.poll(() => viewer.socket.readyState).toBe(WebSocket.CLOSED)
})

test('a pull request whose machine is revoked says so, and does not wait for its return', async () => {
  const { api, channel, commands, hostId, begin, report } = await member()
  const pullRequest = { number: 1, url: 'https://forge.example/pulls/1' }
  const change = { ...NO_CHANGE, branch: 'work', commit: 'b'.repeat(40), pullRequest }
  Object.assign(commands, {
    save: async () => ({ ...change, state: 'local', notes: [] }),
    publish: async () => ({ ...change, state: 'opened' }),
    lookAtPull: async () => ({
      ...pullRequest,
      state: 'open',
      branch: 'work',
      head: change.commit,
      mergeability: 'ready',
      checks: [],
      reviews: [],
      gap: null,
    }),
  })
  const run = await begin()
  await report(run, working, says('Done'), idle)
  await api.runs.wait(run)
  const pull = async () => (await thorp.api.runs.list({ channel }))[0].pull
  await expect.poll(pull).toMatchObject({ state: 'open', problem: null })
  await thorp.api.hosts.revoke({ host: hostId })
  await expect.poll(pull).toMatchObject({ state: 'open', problem: { code: 'hostRevoked' } })
})

test("a deleted mention is no longer its buddy's task", async () => {
  const { api, begin, report } = await member()
  const run = await begin()
  await report(run, working, says('Done'), idle)
  await api.runs.wait(run)
  expect(await api.sessions.list({})).toMatchObject([{ task: 'go' }])
  await api.messages.delete({ id: run.mentionId })
  expect(await api.sessions.list({})).toMatchObject([{ task: '' }])
})

test('a revoked person is named by no share and no agent, so that a form can send the list back', async () => {
  const host = await member()
  const { api, channel, handle } = host
  const { id } = await thorp.addPerson('viewer')
  await observe(host, 'shared')
  await api.sessions.share({ id: 'shared', people: [id] })
  await api.agents.update({ channel, handle, answerers: [id] })
  await thorp.api.people.revoke({ person: id })
  expect((await api.sessions.get({ id: 'shared' })).sharedWith).toEqual([])
  expect(await api.agents.list({ channel })).toMatchObject([{ answerers: [] }])
})

test('a buddy that ended long ago is forgotten when another arrives', async () => {
  const host = await member()
  const endedAgo = (days) => ({ status: 'done', activity: 'exited', since: Date.now() - days * 24 * 3600_000 })
  const kept = async () => (await host.api.sessions.list({ all: true })).map(({ id }) => id).sort()
  await observe(host, 'recent', endedAgo(29))
  await observe(host, 'old', endedAgo(31))
  expect(await kept()).toEqual(['old', 'recent'])
  await observe(host, 'new')
  expect(await kept()).toEqual(['new', 'recent'])
})

test('a list of sessions that is read in several pages is whole and in order', async () => {
  const { hub, api } = await member()
  const ids = Array.from({ length: 450 }, (_, n) => `many-${n}`)
  await hub.observe({ summaries: ids.map((id) => summaryOf(id)), complete: true })
  expect((await api.sessions.list({ all: true })).map(({ id }) => id)).toEqual(ids)
})

describe('a machine that sends what the hub cannot read', () => {
  const unreadable = (words) => ({ code: 'linkUnreadable', detail: expect.stringContaining(words) })
  const request = { id: '1', summary: 'Pick', kind: 'question', questions: 'Which?' }

  test.for([
    ['a request', [working, { type: 'request-opened', request }], 'event.request.questions'],
    ['a failure', [working, { type: 'failed' }, idle], 'event.problem'],
    ['a problem code', [working, { type: 'failed', problem: { code: 'fromTheFuture' } }, idle], 'fromTheFuture'],
    ['a batch', 'idle', 'batch.events'],
  ])('%s fails its run, and is not refused', async ([, events, words]) => {
    const { api, hub, begin } = await member()
    const run = await begin()
    await hub.report({ sessionId: run.sessionId, batch: { cursor: 1, at: Date.now(), events } })
    expect(await api.runs.wait(run)).toMatchObject({ state: 'failed', problem: unreadable(words) })
    expect(await api.desk.list()).toMatchObject([{ kind: 'failure' }])
  })

  test('another event makes its session unknown, and the run goes on', async () => {
    const { api, begin, report } = await member()
    const run = await begin()
    await report(run, working, { type: 'dreaming' }, says({ not: 'text' }), null)
    expect(await api.sessions.list({})).toMatchObject([{ state: { status: 'unknown' } }])
    await report(run, says('Done'), idle)
    expect(await api.runs.wait(run)).toMatchObject({ state: 'done', entryCount: 1 })
    await expect.poll(() => thorp.log).toContain('event.text: ')
  })

  test.for([
    ['prepare', async () => ({ sessionId: 7 }), 'prepare.workspace'],
    ['save', async () => ({ ...NO_CHANGE, findings: null }), 'save.findings'],
  ])('an answer to %s fails the run, and is not stored', async ([name, answer, words]) => {
    const { api, commands, mention, report } = await member()
    Object.assign(commands, {
      [name]: answer,
      send: (order) => report(order, working, says('Done'), idle).then(() => 'sent'),
    })
    const ended = await api.runs.wait(await mention())
    expect(ended).toMatchObject({ state: 'failed', problem: unreadable(words), publication: null })
  })

  test('a command that fails with an unknown code fails its run, and keeps the link', async () => {
    const { api, commands, mention, socket } = await member()
    const problem = { code: 'fromTheFuture' }
    commands.prepare = () => Promise.reject(Object.assign(new ProblemError('unexpected'), { problem }))
    expect(await api.runs.wait(await mention())).toMatchObject({ problem: unreadable('fromTheFuture') })
    expect(socket.readyState).toBe(WebSocket.OPEN)
  })

  test("a session's state leaves the last good one, and does not hold up the others", async () => {
    const host = await member()
    await observe(host, 'first', { status: 'working', activity: 'working' })
    await host.hub.observe({ summaries: [summaryOf('first', { tools: null }), summaryOf('second')], complete: true })
    expect(await host.api.sessions.get({ id: 'first' })).toMatchObject({ state: { status: 'working', tools: [] } })
    expect(await host.api.sessions.list({})).toHaveLength(2)
  })

  test('a call of a tool is refused in words that the agent gets', async () => {
    const { hub, begin } = await member()
    const { sessionId } = await begin()
    for (const wrong of [
      { name: 'constructor', input: {} },
      { name: 'channel_post', input: { text: 7 } },
    ]) {
      const call = { callId: '1', fromSubagent: false, ...wrong }
      expect(await hub.callTool({ sessionId, call })).toEqual({
        isError: true,
        text: 'Refused: that input is not valid.',
      })
    }
    await hub.report({ sessionId, batch: { cursor: 1, at: Date.now(), events: [working, says('Done'), idle] } })
  })

  test('a profile has the machine refused, with the reason', async () => {
    const { refusal, api } = await scriptedHost(thorp, 'odd', {
      profile: async () => ({ version: '1', trusted: 'all' }),
    })
    const problem = unreadable('profile.trusted')
    expect(refusal).toEqual({ problem })
    expect(await api.hosts.list()).toContainEqual(expect.objectContaining({ name: 'odd', connected: false, problem }))
  })
})

test('stopping everything also stops the agent that a run wakes as it ends', async () => {
  const { api, channel, holds, hub, socket, begin, report } = await member({ room: true })
  const { handle } = await api.agents.add({ channel, provider: 'codex' })
  const [run, bystander] = [await begin(), await begin()]
  const saving = holds('saving')
  const input = { text: 'Yours', to: [handle], final: true }
  await hub.callTool({
    sessionId: run.sessionId,
    call: { callId: '1', fromSubagent: false, name: 'channel_post', input },
  })
  await report(run, working, idle)
  await saving.reached

  const [down, ended] = [thorp.api.system.down({ all: true }), once(socket, 'close')]
  await api.runs.wait(bystander)
  saving.open()
  await Promise.all([down, ended])
  await thorp.restart()
  expect((await api.runs.list({ channel })).map(({ state }) => state)).toEqual(['done', 'stopped', 'stopped'])
})
