import { WebSocket } from 'ws'
import { initialSession, reduceSession } from '../src/protocol/session-state.ts'
import { abilities } from '../src/protocol/village.ts'
import { LINK_PATH, LINK_VERSION, speak } from '../src/protocol/wire.ts'

const version = 'bench'

function summaryOf(id, index) {
  const cwd = `/work/project${index % 5}`
  const events = [{ type: 'info', providerSessionId: id }, { type: 'working' }]
  return {
    id,
    cwd,
    projectPath: cwd,
    branch: 'main',
    startedAt: Date.now(),
    kind: 'external',
    provider: 'claude',
    source: 'registry',
    mode: null,
    outbox: [],
    task: 'Raise the retry limit and add a timeout to each delivery',
    lastWords: '',
    state: events.reduce((state, event) => reduceSession(state, event, Date.now()), initialSession(Date.now())),
    can: Object.fromEntries(abilities.map((ability) => [ability, { ok: true, note: null }])),
  }
}

/** A person's machine that speaks the real link, and has sessions with no process behind them. */
export async function joinLightHost(hub, api, { name, sessions: count }) {
  const code = (await api.auth.link({})).url.split('#signin=')[1]
  const { hostToken } = await api.auth.join({ code, name, link: LINK_VERSION, version })
  const sessions = Array.from({ length: count }, (_, index) => summaryOf(`ses_${name}_${index}`, index))
  const socket = new WebSocket(hub.url + LINK_PATH, { headers: { authorization: `Bearer ${hostToken}` } })

  function play(session, ...events) {
    for (const event of events) session.state = reduceSession(session.state, event, Date.now())
    return calls.observe({ summaries: [session], complete: false })
  }

  let calls
  await new Promise((welcome, fail) => {
    socket.on('error', fail).on('close', () => fail(new Error(`The hub did not take the host. ${hub.log}`)))
    const commands = {
      hello: async () => ({ link: LINK_VERSION, version }),
      welcome: async () => welcome(),
      profile: async () => ({ version, trusted: [], trustedWith: [], summaries: true, terminals: true }),
      detect: async () => [],
      sync: async () => {},
      sessionAt: async () => null,
      watchSessions: () => calls.observe({ summaries: sessions, complete: true }),
      answer: ({ sessionId: id, requestId }) =>
        play(
          sessions.find((session) => session.id === id),
          { type: 'request-closed', id: requestId },
        ),
    }
    calls = speak(socket, commands, { code: 'unreachable' })
  })
  return { sessions, play, close: () => socket.terminate() }
}
