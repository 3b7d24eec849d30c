import { setTimeout as sleep } from 'node:timers/promises'
import { listenLive } from '../test/support/team.ts'
import { joinLightHost } from './light-host.ts'
import { cpuOf, rssOf, sum } from './machine.ts'
import { startProbed } from './probe.ts'
import { printLimit } from './report.ts'

const PEOPLE = 200
const HOSTS = 50
const SESSIONS_EACH = 20
/** Each session starts or ends a tool call this often. */
const CHANGE_MS = 5000
const POST_MS = 200
const POSTS_A_SAMPLE = 35
const NAME = '200 clients, 50 hosts, 1,000 live sessions'

async function addMember(hub, index) {
  const { id, token, api } = await hub.addPerson(`Member ${index}`)
  await api.channels.addMember({ channel: 'team', person: id })
  const host = index < HOSTS && (await joinLightHost(hub, api, { name: `host${index}`, sessions: SESSIONS_EACH }))
  return { api, token, host }
}

/** A client that notes when each post comes, and what it was last told of each session. */
async function listen(hub, { token }) {
  const { socket } = await listenLive(hub.url, token)
  const client = { socket, arrivals: [], toolCounts: new Map() }
  socket.removeAllListeners('message').on('message', (data) => {
    for (const { message, buddy } of JSON.parse(data).changes ?? []) {
      if (message) client.arrivals.push({ post: Number(message.text.split(' ').at(-1)), at: performance.now() })
      if (buddy) client.toolCounts.set(buddy.id, buddy.state.toolCount)
    }
  })
  return client
}

/** Calls `act` at a steady rate, whether or not earlier calls have returned. */
async function atRate(count, everyMs, act) {
  const calls = []
  for (const start = performance.now(); calls.length < count; ) {
    await sleep(start + calls.length * everyMs - performance.now())
    calls.push(act(calls.length))
  }
  await Promise.all(calls)
}

/** One channel that everybody has open, while all the sessions work. */
export async function benchTeam({ samples }) {
  const hub = await startProbed()
  const [members, clients] = [[], []]
  try {
    await hub.api.channels.create({ name: 'team' })
    while (members.length < PEOPLE) members.push(await addMember(hub, members.length))
    const connecting = await hub.watch(async () =>
      clients.push(...(await Promise.all(members.map((member) => listen(hub, member))))),
    )
    const sessions = members.flatMap(({ host }, owner) =>
      host ? host.sessions.map((session) => ({ host, session, owner })) : [],
    )

    const sentAt = []
    function post(n) {
      sentAt[n] = performance.now()
      return members[n % PEOPLE].api.messages.post({ channel: 'team', text: `The upload test fails again, try ${n}` })
    }
    function work(n) {
      const { host, session } = sessions[(n * 21) % sessions.length]
      const tool = { id: `tool${n}`, name: 'Bash', summary: 'npm test' }
      const ended = session.state.tools.map(({ id }) => ({ type: 'tool-ended', id, ok: true }))
      return host.play(session, ...ended, { type: 'tool-started', tool })
    }
    const [posts, everyMs] = [POSTS_A_SAMPLE * samples, CHANGE_MS / sessions.length]
    const { pid } = hub.address()
    const cpuBefore = cpuOf(pid)
    const busy = await hub.watch(() =>
      Promise.all([atRate(posts, POST_MS, post), atRate((posts * POST_MS) / everyMs, everyMs, work)]),
    )
    const cpu = (100 * (cpuOf(pid) - cpuBefore)) / busy.ms
    await sleep(1000)

    const delays = clients
      .flatMap(({ arrivals }) => arrivals.map(({ post, at }) => at - sentAt[post]))
      .sort((a, b) => a - b)
    const lostPosts = sum(clients.map(({ arrivals }) => posts - new Set(arrivals.map(({ post }) => post)).size))
    const stale = sessions.filter(
      ({ session: { id, state }, owner }) => (clients[owner].toolCounts.get(id) ?? 0) !== state.toolCount,
    )
    printLimit(`${NAME}: post to client, median`, delays[Math.floor(delays.length / 2)], 'ms')
    printLimit(`${NAME}: post to client, p99`, delays[Math.floor(delays.length * 0.99)], 'ms', { most: 50 })
    printLimit(`${NAME}: posts and changes lost`, lostPosts + stale.length, '', { most: 0 })
    printLimit(`${NAME}: the hub’s CPU`, cpu, '% of a core')
    printLimit(`${NAME}: the hub’s memory (RSS)`, rssOf(pid), 'MB')
    printLimit(`${NAME}: longest hold of the event loop`, busy.held, 'ms', { most: 50 })
    printLimit(`${NAME}: all clients connect at once`, connecting.ms, 'ms')
    printLimit(`${NAME}: longest hold while they do`, connecting.held, 'ms', { most: 50 })
  } finally {
    for (const { socket } of clients) socket.terminate()
    for (const { host } of members) if (host) host.close()
    await hub.close()
  }
}
