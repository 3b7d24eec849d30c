import { once } from 'node:events'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { initialSession } from '../../src/protocol/session-state.ts'
import { gate } from '../support/scenes.ts'
import { scriptedHost } from '../support/scripted-host.ts'
import { outcomeOf } from '../support/team.ts'
import { openViewer } from '../support/terminal-stream.ts'
import { startThorp } from '../support/thorp.ts'

let thorp
beforeAll(async () => {
  thorp = await startThorp({ env: { THORP_LOCAL_HOST: 'off' } })
})
afterAll(() => thorp.close())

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

function observe({ hub }, id) {
  const place = { cwd: '/work', projectPath: '/work', branch: null }
  const summary = { id, kind: 'terminal', provider: 'claude', ...place, outbox: [], state: initialSession(1) }
  return hub.observe({ summaries: [summary], complete: false })
}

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
  const change = { branch: 'work', commit: 'b'.repeat(40), pullRequest }
  Object.assign(commands, {
    save: async () => ({ ...change, state: 'local' }),
    publish: async () => ({ ...change, state: 'opened' }),
    lookAtPull: async () => ({ ...pullRequest, state: 'open', checks: [], reviews: [] }),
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

test('stopping everything also stops the agent that a run wakes as it ends', async () => {
  const { api, channel, commands, hub, socket, begin, report } = await member({ room: true })
  const { handle } = await api.agents.add({ channel, provider: 'codex' })
  const [run, bystander] = [await begin(), await begin()]
  const [saving, { save }] = [gate(), commands]
  commands.save = (order) => (order.runId === run.id ? saving.step() : save(order))
  const input = { text: 'Yours', to: [handle], final: true }
  await hub.callTool({ sessionId: run.sessionId, call: { callId: '1', name: 'channel_post', input } })
  await report(run, working, idle)
  await saving.reached

  const [down, ended] = [thorp.api.system.down({ all: true }), once(socket, 'close')]
  await api.runs.wait(bystander)
  saving.open(await save())
  await Promise.all([down, ended])
  await thorp.kill()
  await thorp.start()
  expect((await api.runs.list({ channel })).map(({ state }) => state)).toEqual(['done', 'stopped', 'stopped'])
})
