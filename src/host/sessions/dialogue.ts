import type { ChildExit, JournalEntry } from '../../protocol/keeper.ts'
import type { Prompt } from '../../protocol/link.ts'
import type { Problem } from '../../protocol/problem.ts'
import type { SessionEvent } from '../../protocol/session-events.ts'
import { crashOf, createReplay } from '../keepers/replay.ts'
import { type Json, parseObject } from '../providers/json.ts'
import type { Charge } from '../providers/meter.ts'
import { withPlanning } from '../providers/planning.ts'
import type { Provider, Wire } from '../providers/provider.ts'

/** What the host adds to the journal of a session on pipes, besides the common notes. */
export type Note =
  | { type: 'prompt'; prompt: Prompt }
  /** An interrupt just before a stop, which is only to learn what the turn has spent. */
  | { type: 'closing' }
  | { type: 'stalled' }

export const TOOLS_PATH = '/mcp'

const SIGNS_OF_WORK = new Set<SessionEvent['type']>(['typing', 'text', 'tool-started'])

/**
 * Turns a journal into events, effects and charges, with no input or output of its own. It holds the rules that are the same
 * for every provider: prompts wait for the handshake, `working` and `idle` alternate, and nothing stays open at `idle`.
 */
export function createDialogue(provider: Provider, setup: Json, token: string) {
  const replay = createReplay(0)
  const { state } = replay
  let step = { events: [] as SessionEvent[], charges: [] as Charge[] }
  /** Null once the handshake is over. */
  let queued: Prompt[] | null = []
  let prompted = false
  /** From `working` to `idle`, also while it is unclear what the agent is doing. */
  let inTurn = false
  let closing: 'no' | 'begun' | 'done' = 'no'
  let fatal: Problem | undefined

  const isLive = (subagent: string) => state().subagents.some(({ id }) => id === subagent)

  function emit(event: SessionEvent) {
    if (closing !== 'no' && event.type !== 'exited') {
      if (event.type === 'idle') closing = 'done'
      return
    }
    if (event.type === 'working' && state().activity === 'working') return
    if (event.type === 'unclear' && state().activity !== 'working') return
    if (SIGNS_OF_WORK.has(event.type) && inTurn) emit({ type: 'working' })
    if (event.type === 'working') inTurn = true
    if (event.type === 'subagent-started' && isLive(event.id)) return
    if (event.type === 'subagent-ended' && !isLive(event.id)) return
    if (event.type === 'idle') {
      if (fatal || !inTurn) return
      for (const { id } of state().requests) emit({ type: 'request-closed', id })
      for (const { id } of state().subagents) emit({ type: 'subagent-ended', id })
      ;[prompted, inTurn] = [false, false]
    }
    replay.reduce(event)
    step.events.push(event)
  }

  function abort(problem: Problem) {
    fatal = problem
    if (prompted) emit({ type: 'working' })
    emit({ type: 'failed', problem })
    replay.stop()
  }

  const wire: Wire = {
    emit,
    abort,
    spend: (charge) => step.charges.push(charge),
    send: replay.send,
    readFile: replay.readFile,
    ready() {
      for (const prompt of queued ?? []) conversation.prompt(prompt)
      queued = null
    },
  }
  const conversation = withPlanning(wire, (inner) => provider.converse(setup, inner))

  function interrupt() {
    if (!queued) return conversation.interrupt()
    if (queued.splice(0).length === 0) return
    emit({ type: 'working' })
    emit({ type: 'turn-ended', outcome: 'interrupted' })
    emit({ type: 'idle' })
  }

  function onNote(note: Note) {
    switch (note.type) {
      case 'prompt':
        prompted = true
        return queued ? queued.push(note.prompt) : conversation.prompt(note.prompt)
      case 'closing':
        closing = 'begun'
        return interrupt()
      case 'stalled':
        return queued && abort({ code: 'cliStalled', params: { name: provider.name } })
    }
  }

  function problemAt(exit: ChildExit): Problem | undefined {
    if (fatal || exit.cause === 'stopped') return fatal
    const clean = exit.cause !== 'lost' && exit.status === 0 && !queued && !prompted && !inTurn
    return clean ? undefined : crashOf(provider.name, exit)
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
    if (entry.type === 'note') return replay.takeNote(entry, { answer: conversation.answer, interrupt, onNote })
    if (entry.type !== 'start') return
    const url = `http://127.0.0.1:${entry.port}${TOOLS_PATH}`
    conversation.open({ url, headers: { Authorization: `Bearer ${token}` } })
  }

  return {
    /** Takes the journal's next entry. */
    next(entry: JournalEntry) {
      const begun = replay.begin(entry)
      step = { events: [], charges: [] }
      apply(entry)
      return { ...begun, ...step }
    },
    state,
    isClosed: () => closing === 'done',
    isSubagentCall: conversation.isSubagentCall,
  }
}
