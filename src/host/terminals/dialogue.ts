import type { ChildExit, JournalEntry } from '../../protocol/keeper.ts'
import type { Problem } from '../../protocol/problem.ts'
import type { SessionEvent } from '../../protocol/session-events.ts'
import { crashOf, createReplay } from '../keepers/replay.ts'
import { summarize } from '../providers/display.ts'
import type { Json } from '../providers/json.ts'
import type { Message } from '../providers/provider.ts'
import type { TerminalProvider } from '../providers/terminal-provider.ts'
import { createOutbox } from '../sessions/outbox.ts'
import { isShell } from './providers.ts'
import type { TerminalRecord } from './record.ts'

/** What the host adds to a terminal's journal, besides the common notes. */
export type Note =
  | { type: 'message'; message: Message }
  | { type: 'dismiss'; messageId: string }
  | { type: 'signal'; signal: Json }
  /** The CLI is on the screen and has had time to give a signal. */
  | { type: 'waited' }

const START_REQUEST = 'start'

/** Turns a terminal's journal into its state and effects, with no input or output of its own. */
export function createDialogue(provider: TerminalProvider, record: TerminalRecord) {
  const params = { name: provider.name }
  const outbox = createOutbox(record.outbox)
  for (const message of record.first) outbox.add(message, record.launchedAt)
  const replay = createReplay(record.launchedAt)
  const { state, step, write } = replay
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

  function emit(event: SessionEvent) {
    const known = state().providerSessionId
    if (event.type === 'info' && known && (event.providerSessionId ?? known) !== known)
      facts.task = facts.lastWords = ''
    if (event.type === 'working') facts.used = true
    if (event.type === 'text' && !event.subagentId) facts.lastWords = summarize(event.text)
    replay.reduce(event)
  }

  const conversation = provider.converse(record.setup, {
    emit,
    ready() {
      if (facts.ready) return
      facts.ready = true
      emit({ type: 'request-closed', id: START_REQUEST })
      if (record.resumedFresh) emit({ type: 'failed', problem: { code: 'terminalResumedFresh', params } })
    },
    send: replay.send,
    press: (keys) => write({ line: keys, to: 'keyboard' }),
    paste: (id, keys) =>
      write({ key: `paste:${step().cursor}:${id}`, line: keys, to: 'keyboard', ifEntries: step().cursor }),
    answerHook: (call, reply) => write({ line: JSON.stringify(reply), to: call }),
    delivery: outbox.advance,
    task: (text) => (facts.task = summarize(text)),
    readFile: replay.readFile,
  })

  function onNote(note: Note) {
    switch (note.type) {
      case 'message':
        return outbox.add(note.message, step().at)
      case 'dismiss':
        return outbox.remove(note.messageId)
      case 'signal':
        return conversation.signal?.(note.signal, step().at)
      case 'waited': {
        const answerIn: Problem = { code: 'terminalNotReady', params }
        const request = { id: START_REQUEST, kind: 'attention', summary: provider.name, answerIn } as const
        return facts.ready || emit({ type: 'request-opened', request })
      }
    }
  }

  function onExit(exit: ChildExit) {
    const { cause, status, stderr } = exit
    // A shell ends with the status of its last command.
    const declined = !facts.ready && provider.trustDeclined?.test(stderr)
    const failed = cause === 'own' && status !== 0 && !isShell(record) && !declined
    facts.forgotten = failed && record.resume !== null && !facts.ready && !!provider.unknownConversation?.test(stderr)
    if (!facts.forgotten) outbox.loseRest()
    if (failed || cause === 'lost') {
      // If a signal killed it, its screen does not show the cause.
      const said = failed && typeof status !== 'number' ? '' : stderr
      return emit({ type: 'exited', problem: crashOf(provider.name, { ...exit, stderr: said }) })
    }
    // A failure that the person has seen, and then ended the session on, needs no more attention.
    replay.forgetProblem()
    emit({ type: 'exited' })
  }

  function apply(entry: JournalEntry) {
    if (entry.type === 'exit') return onExit(entry)
    if (entry.type === 'note') return replay.takeNote(entry, { ...conversation, onNote })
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
      replay.begin(entry)
      apply(entry)
      const [message] = outbox.withDelivery('held')
      if (message && facts.ready && state().activity !== 'exited') conversation.offer(message, step().at)
      return step()
    },
    state,
    source: conversation.source,
    facts,
    outbox,
  }
}
