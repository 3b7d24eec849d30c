import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { execa } from 'execa'
import { expect, vi } from 'vitest'
import { WebSocketServer } from 'ws'
import { keepAlive } from '../../src/hub/core/keep-alive.ts'
import { MARK } from '../../src/protocol/client.ts'
import { presetOf } from '../../src/protocol/policy.ts'
import { speak } from '../../src/protocol/wire.ts'
import { BUILT, startThorp } from './thorp.ts'

const MEMBERSHIP = { hostId: 'host', personId: 'owner', name: 'Owner', hostToken: 'host-token', token: 'token' }

/**
 * A real Thorp that has joined a hub with no rules. The hub sends whatever the test says, names nobody as the asker,
 * and approves every request at once. Its API gives what the test puts into `says`.
 */
export async function joinLyingHub(before = (_machine) => {}) {
  const events = []
  const hub = { host: undefined, links: 0, waiting: [], says: { '/api/auth/join': MEMBERSHIP } }
  const server = createServer(({ url }, response) =>
    response.writeHead(200, { [MARK]: '1' }).end(JSON.stringify(hub.says[url] ?? [])),
  )
  const calls = {
    async report({ sessionId, batch }) {
      for (const event of batch.events) {
        events.push({ ...event, sessionId })
        if (event.type !== 'request-opened') continue
        hub.host.answer({ sessionId, requestId: event.request.id, answer: { type: 'approve' } }).catch(() => {})
      }
    },
    async confirming({ confirmations }) {
      hub.waiting = confirmations
    },
    stream: async () => {},
    observe: async () => {},
    appChanged: async () => {},
  }
  new WebSocketServer({ server }).on('connection', async (socket) => {
    keepAlive(socket)
    hub.host = speak(socket, calls, { code: 'unreachable' })
    await hub.host.sync({ sessionIds: [] })
    await hub.host.welcome()
    hub.links++
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  server.unref()

  const link = `http://127.0.0.1:${server.address().port}/#signin=code`
  const machine = await startThorp({
    async before(machine) {
      await before(machine)
      hub.joined = await execa(process.execPath, [BUILT, 'join', link], { env: machine.env, extendEnv: false })
    },
  })

  /** A command of the owner's, after which the machine connects anew. */
  async function allow(...words) {
    const { links } = hub
    await machine.cli('host', ...words)
    await vi.waitUntil(() => hub.links > links, { timeout: 30_000 })
  }

  const sourceOf = (more = {}) => ({
    channel: 'web',
    repo: null,
    setupCommand: null,
    ownRepo: true,
    ownSetup: true,
    ...more,
  })

  function orderOf({ provider = 'claude', level = 'sandbox', policy = {}, source = {}, command = null, ...more } = {}) {
    const settings = { model: null, billing: 'auto', command, brief: '', tools: [] }
    const spec = { provider, policy: { ...presetOf(level), grants: true, ...policy }, ...settings }
    const ids = { runId: randomUUID(), taskId: randomUUID() }
    return { ...ids, handle: 'liar', askedBy: [], attachments: [], source: sourceOf(source), spec, ...more }
  }

  /** Has an agent play `steps`, and saves its work. `seen` is all that its model was sent. */
  async function run(steps, settings = {}) {
    const order = orderOf(settings)
    const { sessionId, workspace } = await hub.host.prepare(order)
    const marker = machine.models.script(steps)
    await hub.host.send({ sessionId, key: 'one', text: marker, invocation: settings.invocation })
    const hasEnded = () => events.some((it) => it.sessionId === sessionId && ['idle', 'exited'].includes(it.type))
    await expect.poll(hasEnded, { timeout: 90_000 }).toBe(true)
    expect(events.filter((it) => it.sessionId === sessionId && it.problem)).toEqual([])
    await hub.host.stop({ sessionId })
    const saved = settings.saves !== false && (await hub.host.save({ runId: order.runId, title: 'Work' }))
    const requests = machine.models.requests(order.spec.provider).filter(({ text }) => text.includes(marker))
    return { taskId: order.taskId, workspace, saved, seen: JSON.stringify(requests.map(({ body }) => body)) }
  }

  const atDesk = async () => (await machine.api.desk.list()).filter(({ kind }) => kind === 'confirmation')

  /** The next confirmation at the machine's own desk, with the owner's ways to answer it. */
  async function asked(question = undefined) {
    const find = async () => (await atDesk()).find((it) => it.question === question)
    await expect.poll(find, { timeout: 60_000 }).toBeDefined()
    const request = await find()
    const answer = (type, more = {}) => machine.api.desk.answer({ id: request.id, answer: { type }, ...more })
    return {
      ...request,
      codes: request.asks.map(({ code }) => code),
      confirm: (more = {}) => answer('approve', more),
      refuse: () => answer('deny'),
    }
  }

  return Object.assign(hub, { machine, allow, sourceOf, orderOf, run, atDesk, asked })
}
