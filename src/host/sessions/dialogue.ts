import { stripVTControlCharacters } from 'node:util'
import { type ChildExit, type JournalEntry, KEEPER_VERSION, type Write } from '../../protocol/keeper.ts'
import type { Prompt } from '../../protocol/link.ts'
import { type Problem, ProblemError, unlessDiskFull } from '../../protocol/problem.ts'
import type { Answer, SessionEvent } from '../../protocol/session-events.ts'
import { initialSession, reduceSession } from '../../protocol/session-state.ts'
import { type Json, parseObject } from '../providers/json.ts'
import type { Charge } from '../providers/meter.ts'
import type { Provider } from '../providers/provider.ts'

/** What the host adds to the journal. Everything that it does to a session goes through one of these. */
export type Note =
  | { type: 'prompt'; prompt: Prompt }
  | { type: 'answer'; requestId: string; answer: Answer }
  | { type: 'interrupt' }
  /** An interrupt just before a stop, which is only to learn what the turn has spent. */
  | { type: 'closing' }
  | { type: 'file'; content: string | null }
  | { type: 'stalled' }

/** What is to be done about an entry. A key follows from the entry's place, so it is the same on every replay. */
export type Effect = { key: string } & (Write | { type: 'read'; path: string } | { type: 'stop' })

export const TOOLS_PATH = '/mcp'

const SIGNS_OF_WORK = new Set<SessionEvent['type']>(['typing', 'text', 'tool-started'])

/**
 * Turns a journal into events, effects and charges, with no input or output of its own. It holds the rules that are the same
 * for every provider: prompts wait for the handshake, `working` and `idle` alternate, and nothing stays open at `idle`.
 */
export function createDialogue(provider: Provider, setup: Json, token: string) {
  const reads = new Map<string, (content: string | null) => void>()
  let step = { cursor: 0, at: 0, events: [] as SessionEvent[], effects: [] as Effect[], charges: [] as Charge[] }
  let state = initialSession(0)
  /** Null once the handshake is over. */
  let queued: Prompt[] | null = []
  let prompted = false
  /** From `working` to `idle`, also while it is unclear what the agent is doing. */
  let inTurn = false
  let closing: 'no' | 'begun' | 'done' = 'no'
  let fatal: Problem | undefined

  const nextKey = () => `${step.cursor}.${step.effects.length}`
  const isLive = (subagent: string) => state.subagents.some(({ id }) => id === subagent)

  function emit(event: SessionEvent) {
    if (closing !== 'no' && event.type !== 'exited') {
      if (event.type === 'idle') closing = 'done'
      return
    }
    if (event.type === 'working' && state.activity === 'working') return
    if (event.type === 'unclear' && state.activity !== 'working') return
    if (SIGNS_OF_WORK.has(event.type) && inTurn) emit({ type: 'working' })
    if (event.type === 'working') inTurn = true
    if (event.type === 'subagent-started' && isLive(event.id)) return
    if (event.type === 'subagent-ended' && !isLive(event.id)) return
    if (event.type === 'idle') {
      if (fatal || !inTurn) return
      for (const { id } of state.requests) emit({ type: 'request-closed', id })
      for (const { id } of state.subagents) emit({ type: 'subagent-ended', id })
      ;[prompted, inTurn] = [false, false]
    }
    state = reduceSession(state, event, step.at)
    step.events.push(event)
  }

  function abort(problem: Problem) {
    fatal = problem
    if (prompted) emit({ type: 'working' })
    emit({ type: 'failed', problem })
    step.effects.push({ type: 'stop', key: nextKey() })
  }

  const conversation = provider.converse(setup, {
    emit,
    abort,
    spend: (charge) => step.charges.push(charge),
    send: (message) => step.effects.push({ type: 'write', key: nextKey(), line: JSON.stringify(message) }),
    ready() {
      for (const prompt of queued ?? []) conversation.prompt(prompt)
      queued = null
    },
    readFile(path, then) {
      reads.set(nextKey(), then)
      step.effects.push({ type: 'read', key: nextKey(), path })
    },
  })

  function interrupt() {
    if (!queued) return conversation.interrupt()
    if (queued.splice(0).length === 0) return
    emit({ type: 'working' })
    emit({ type: 'turn-ended', outcome: 'interrupted' })
    emit({ type: 'idle' })
  }

  function onNote(key: string, note: Note) {
    switch (note.type) {
      case 'prompt':
        prompted = true
        return queued ? queued.push(note.prompt) : conversation.prompt(note.prompt)
      case 'answer':
        return (
          state.requests.some(({ id }) => id === note.requestId) && conversation.answer(note.requestId, note.answer)
        )
      case 'interrupt':
        return interrupt()
      case 'closing':
        closing = 'begun'
        return interrupt()
      case 'file':
        reads.get(key)?.(note.content)
        return reads.delete(key)
      case 'stalled':
        return queued && abort({ code: 'cliStalled', params: { name: provider.name } })
    }
  }

  function problemAt({ cause, status, stderr }: ChildExit): Problem | undefined {
    if (fatal || cause === 'stopped') return fatal
    if (cause === 'lost') return unlessDiskFull({ code: 'keeperLost' }, stderr)
    if (status === 0 && !queued && !prompted && !inTurn) return undefined
    const params = { name: provider.name, status: typeof status === 'number' ? `exit code ${status}` : status }
    return new ProblemError('cliCrashed', params, stripVTControlCharacters(stderr).trim()).problem
  }

  /** Stray output is passed over. A message that cannot be read may have said anything, so the state is then unknown. */
  function onLine(line: string) {
    const message = parseObject(line)
    if (Object.keys(message).length === 0) return line.startsWith('{"') && emit({ type: 'unclear' })
    try {
      conversation.receive(message)
    } catch {
      emit({ type: 'unclear' })
    }
  }

  function apply(entry: JournalEntry) {
    if (entry.type === 'exit') {
      const problem = problemAt(entry)
      conversation.exited?.()
      return emit({ type: 'exited', ...(problem && { problem }) })
    }
    if (fatal) return
    if (entry.type === 'line') return onLine(entry.line)
    if (entry.type === 'note') return onNote(entry.key, entry.note as Note)
    if (entry.type !== 'start') return
    if (entry.version !== KEEPER_VERSION) throw new ProblemError('keeperVersion')
    const url = `http://127.0.0.1:${entry.port}${TOOLS_PATH}`
    conversation.open({ url, headers: { Authorization: `Bearer ${token}` } })
  }

  return {
    /** Takes the journal's next entry. */
    next(entry: JournalEntry) {
      step = { cursor: step.cursor + 1, at: entry.at, events: [], effects: [], charges: [] }
      apply(entry)
      return step
    },
    state: () => state,
    isClosed: () => closing === 'done',
    isSubagentCall: conversation.isSubagentCall,
  }
}
