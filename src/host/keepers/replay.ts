import { stripVTControlCharacters } from 'node:util'
import { type ChildExit, type JournalEntry, KEEPER_VERSION, type Write } from '../../protocol/keeper.ts'
import { type Problem, ProblemError, unlessDiskFull } from '../../protocol/problem.ts'
import type { Answer, SessionEvent } from '../../protocol/session-events.ts'
import { initialSession, reduceSession } from '../../protocol/session-state.ts'
import type { Json } from '../providers/json.ts'

/** What the host adds to any journal. Everything that it does to a session goes through a note. */
export type CommonNote =
  | { type: 'answer'; requestId: string; answer: Answer }
  | { type: 'interrupt' }
  | { type: 'file'; content: string | null }

/** What is to be done about an entry. A key follows from the entry's place, so it is the same on every replay. */
export type Effect = { key: string } & (Write | { type: 'read'; path: string } | { type: 'stop' })

interface NoteHandlers<Note> {
  answer(requestId: string, answer: Answer): void
  interrupt(): void
  /** Takes those that are not common. */
  onNote(note: Note): unknown
}

/**
 * The state of one pass over a journal, for pipes or a PTY: the current entry, its effects, and the session's state so
 * far.
 */
export function createReplay(startedAt: number) {
  const reads = new Map<string, (content: string | null) => void>()
  let step = { cursor: 0, at: 0, effects: [] as Effect[] }
  let state = initialSession(startedAt)

  const nextKey = () => `${step.cursor}.${step.effects.length}`
  const write = (frame: Pick<Write, 'line'> & Partial<Write>) =>
    void step.effects.push({ type: 'write', key: nextKey(), ...frame })

  return {
    step: () => step,
    state: () => state,
    write,
    send: (message: Json) => write({ line: JSON.stringify(message) }),
    stop: () => step.effects.push({ type: 'stop', key: nextKey() }),

    begin(entry: JournalEntry) {
      if (entry.type === 'start' && entry.version !== KEEPER_VERSION) throw new ProblemError('keeperVersion')
      step = { cursor: step.cursor + 1, at: entry.at, effects: [] }
      return step
    },

    reduce(event: SessionEvent) {
      state = reduceSession(state, event, step.at)
    },

    forgetProblem() {
      state = { ...state, problem: null }
    },

    readFile(path: string, then: (content: string | null) => void) {
      reads.set(nextKey(), then)
      step.effects.push({ type: 'read', key: nextKey(), path })
    },

    takeNote<Note>(entry: Extract<JournalEntry, { type: 'note' }>, handlers: NoteHandlers<Note>) {
      const note = entry.note as CommonNote
      switch (note.type) {
        case 'answer':
          return state.requests.some(({ id }) => id === note.requestId) && handlers.answer(note.requestId, note.answer)
        case 'interrupt':
          return handlers.interrupt()
        case 'file':
          reads.get(entry.key)?.(note.content)
          return reads.delete(entry.key)
        default:
          return handlers.onNote(entry.note as Note)
      }
    },
  }
}

/** Why a CLI ended that nobody stopped. */
export function crashOf(name: string, { cause, status, stderr }: ChildExit): Problem {
  if (cause === 'lost') return unlessDiskFull({ code: 'keeperLost' }, stderr)
  const params = { name, status: typeof status === 'number' ? `exit code ${status}` : status }
  return new ProblemError('cliCrashed', params, stripVTControlCharacters(stderr).trim()).problem
}
