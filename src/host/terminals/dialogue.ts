import { stripVTControlCharacters } from 'node:util'
import { type ChildExit, type JournalEntry, KEEPER_VERSION, type Write } from '../../protocol/keeper.ts'
import { type Problem, ProblemError, unlessDiskFull } from '../../protocol/problem.ts'
import type { Answer, SessionEvent } from '../../protocol/session-events.ts'
import { initialSession, reduceSession } from '../../protocol/session-state.ts'
import { summarize } from '../providers/display.ts'
import type { Json } from '../providers/json.ts'
import type { Effect } from '../sessions/dialogue.ts'
import { createOutbox, type Message } from '../sessions/outbox.ts'
import type { TerminalProvider } from './provider.ts'
import type { TerminalRecord } from './record.ts'

/** What the host adds to a terminal's journal. */
export type Note =
  | { type: 'message'; message: Message }
  | { type: 'answer'; requestId: string; answer: Answer }
  | { type: 'dismiss'; messageId: string }
  | { type: 'interrupt' }
  | { type: 'signal'; signal: Json }
  | { type: 'file'; content: string | null }
  /** The CLI is on the screen and has had time to give a signal. */
  | { type: 'waited' }

const START_REQUEST = 'start'

/** Turns a terminal's journal into its state and effects, with no input or output of its own. */
export function createDialogue(provider: TerminalProvider, record: TerminalRecord) {
  const params = { name: provider.name }
  const outbox = createOutbox(record.outbox)
  for (const message of record.first) outbox.add(message, record.launchedAt)
  const reads = new Map<string, (content: string | null) => void>()
  const facts = {
    pid: 0,
    drewAt: 0,
    ready: false,
    used: record.used,
    task: record.task,
    lastWords: record.lastWords,
    /** The CLI ended because it does not know the conversation that it was to resume. */
    forgotten: false,
  }
  let step = { cursor: 0, at: 0, effects: [] as Effect[] }
  let state = initialSession(record.launchedAt)

  const nextKey = () => `${step.cursor}.${step.effects.length}`
  const write = (frame: Pick<Write, 'line'> & Partial<Write>) =>
    step.effects.push({ type: 'write', key: nextKey(), ...frame })

  function emit(event: SessionEvent) {
    if (event.type === 'working') facts.used = true
    if (event.type === 'text' && !event.subagentId) facts.lastWords = summarize(event.text)
    state = reduceSession(state, event, step.at)
  }

  const conversation = provider.converse(record.setup, {
    emit,
    ready() {
      if (facts.ready) return
      facts.ready = true
      emit({ type: 'request-closed', id: START_REQUEST })
      if (record.resumedFresh) emit({ type: 'failed', problem: { code: 'terminalResumedFresh', params } })
    },
    send: (message) => write({ line: JSON.stringify(message) }),
    press: (keys) => write({ line: keys, to: 'keyboard' }),
    paste: (id, keys) =>
      write({ key: `paste:${step.cursor}:${id}`, line: keys, to: 'keyboard', ifEntries: step.cursor }),
    answerHook: (call, reply) => write({ line: JSON.stringify(reply), to: call }),
    delivery: outbox.advance,
    task: (text) => (facts.task = summarize(text)),
    readFile(path, then) {
      reads.set(nextKey(), then)
      step.effects.push({ type: 'read', key: nextKey(), path })
    },
  })

  function onNote(key: string, note: Note) {
    switch (note.type) {
      case 'message':
        return outbox.add(note.message, step.at)
      case 'dismiss':
        return outbox.remove(note.messageId)
      case 'answer':
        return (
          state.requests.some(({ id }) => id === note.requestId) && conversation.answer(note.requestId, note.answer)
        )
      case 'interrupt':
        return conversation.interrupt()
      case 'signal':
        return conversation.signal?.(note.signal, step.at)
      case 'file':
        reads.get(key)?.(note.content)
        return reads.delete(key)
      case 'waited': {
        const answerIn: Problem = { code: 'terminalNotReady', params }
        const request = { id: START_REQUEST, kind: 'attention', summary: provider.name, answerIn } as const
        return facts.ready || emit({ type: 'request-opened', request })
      }
    }
  }

  function onExit({ cause, status, stderr }: ChildExit) {
    const failed = cause === 'own' && status !== 0
    facts.forgotten = failed && record.resume !== null && !facts.ready && provider.unknownConversation.test(stderr)
    if (!facts.forgotten) outbox.loseRest()
    // A failure that the person has seen, and then ended the session on, needs no more attention.
    if (!failed && cause !== 'lost') state = { ...state, problem: null }
    const how = typeof status === 'number' ? `exit code ${status}` : status
    // After a signal the screen says nothing of the cause.
    const crash = new ProblemError(
      'cliCrashed',
      { ...params, status: how },
      typeof status === 'number' ? stripVTControlCharacters(stderr).trim() : '',
    )
    const problem =
      cause === 'lost' ? unlessDiskFull({ code: 'keeperLost' }, stderr) : failed ? crash.problem : undefined
    emit({ type: 'exited', problem })
  }

  function apply(entry: JournalEntry) {
    if (entry.type === 'exit') return onExit(entry)
    if (entry.type === 'note') return onNote(entry.key, entry.note as Note)
    if (entry.type === 'start' && entry.version !== KEEPER_VERSION) throw new ProblemError('keeperVersion')
    if (entry.type === 'start') facts.pid = entry.processes[1]?.pid ?? 0
    if (entry.type === 'drew') facts.drewAt = entry.at
    if (entry.type === 'wrote') outbox.advance(/^paste:\d+:(.*)/s.exec(entry.key)?.[1] ?? '', 'sent')
    try {
      conversation.receive(entry)
    } catch {
      // A message that cannot be read may have said anything.
      emit({ type: 'unclear' })
    }
  }

  return {
    next(entry: JournalEntry) {
      step = { cursor: step.cursor + 1, at: entry.at, effects: [] }
      apply(entry)
      const [message] = outbox.withDelivery('held')
      if (message && facts.ready && state.activity !== 'exited') conversation.offer(message, step.at)
      return step
    },
    state: () => state,
    source: conversation.source,
    facts,
    outbox,
  }
}
