import { join } from 'node:path'
import type { HostCommands, HubCalls, SessionCommands } from '../protocol/link.ts'
import { ProblemError } from '../protocol/problem.ts'
import { isEntry } from '../protocol/reports.ts'
import type { SessionEvent } from '../protocol/session-events.ts'
import { initialSession, reduceSession } from '../protocol/session-state.ts'
import type { SessionSummary } from '../protocol/village.ts'
import { projectsIn } from './machine.ts'
import { villagers } from './villagers.ts'

const can = (ok: boolean) => ({ ok, note: ok ? null : ({ code: 'demoSession' } as const) })

function refuse(): never {
  throw new ProblemError('demoSession')
}

/** Stands in for a machine's terminal and external sessions, so that the demo's village shows every state. */
export function scriptedVillage(root: string, hub: HubCalls, runs: SessionCommands): Partial<HostCommands> {
  const startedAt = Date.now()
  const sessions = villagers.map(({ events, ...villager }, index) => {
    const id = `scripted_${index + 1}`
    const opening: SessionEvent[] = [
      { type: 'info', providerSessionId: id },
      { type: 'prompt', text: villager.task },
      { type: 'working' },
    ]
    return { ...villager, id, log: [...opening, ...events].map((event) => ({ event, at: startedAt })) }
  })
  const isScripted = (id: string) => sessions.some((session) => session.id === id)
  const find = (id: string) => sessions.find((session) => session.id === id) ?? refuse()

  function summaryOf({ id, provider, project, task, log }: (typeof sessions)[number]): SessionSummary {
    const state = log.reduce((state, { event, at }) => reduceSession(state, event, at), initialSession(startedAt))
    const cwd = join(projectsIn(root), project)
    const live = state.activity !== 'exited'
    return {
      id,
      provider,
      task,
      state,
      cwd,
      startedAt,
      kind: 'external',
      projectPath: cwd,
      branch: 'main',
      lastWords: log.flatMap(({ event }) => (event.type === 'text' ? event.text : [])).at(-1) ?? '',
      source: 'stream',
      mode: null,
      outbox: [],
      can: {
        history: can(true),
        answer: can(live),
        interrupt: can(state.activity === 'working'),
        stop: can(live),
        message: can(false),
        terminal: can(false),
        resume: can(false),
      },
    }
  }

  function play(id: string, ...events: SessionEvent[]): Promise<void> {
    find(id).log.push(...events.map((event) => ({ event, at: Date.now() })))
    return hub.observe({ summaries: [summaryOf(find(id))], complete: false })
  }

  const withdrawn = (id: string) =>
    summaryOf(find(id)).state.requests.map(({ id }) => ({ type: 'request-closed', id }) as const)

  return {
    watchSessions: () => hub.observe({ summaries: sessions.map(summaryOf), complete: true }),
    startTerminal: async () => refuse(),
    resume: async () => refuse(),
    answer(order) {
      const { sessionId: id, answer } = order
      if (!isScripted(id)) return runs.answer(order)
      return play(id, ...withdrawn(id), { type: answer.type === 'deny' ? 'idle' : 'working' })
    },
    interrupt: ({ sessionId: id }) =>
      isScripted(id) ? play(id, ...withdrawn(id), { type: 'idle' }) : runs.interrupt({ sessionId: id }),
    stop: ({ sessionId: id }) => (isScripted(id) ? play(id, { type: 'exited' }) : runs.stop({ sessionId: id })),
    async history({ providerSessionId, after = -1, before = Infinity }) {
      const entries = find(providerSessionId).log.flatMap(({ event, at }, seq) =>
        isEntry(event) ? { seq, at, event } : [],
      )
      return { entries: entries.filter(({ seq }) => seq > after && seq < before), more: false }
    },
  }
}
