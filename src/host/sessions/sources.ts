import type { Conversation, SessionSpec, TerminalOrder } from '../../protocol/link.ts'
import type { RecordedSpending } from '../../protocol/usage.ts'
import type { History, PastPage, PastSession, SessionSummary } from '../../protocol/village.ts'
import type { Place } from '../sandbox/confinement.ts'
import type { Outbox } from './outbox.ts'
import type { Transport } from './transport.ts'

/** A person's own sessions of one kind. A call that a session's `can` rules out throws that note's problem. */
export interface SessionSource extends Transport {
  /**
   * Gives the sessions as they are now, and from then on each one that appears or changes.
   * A request keeps its id for as long as it is open, also across restarts.
   */
  watch(onChange: (summary: SessionSummary) => void): Promise<SessionSummary[]>
  /** Also of a session that has ended. */
  outboxOf(id: string): Promise<Outbox | undefined>
  /** Takes a message out of a session's outbox for good. */
  dismiss(id: string, messageId: string): Promise<void>
  /** Stops watching. Sessions live on. */
  close(): Promise<void>
}

/** Marks a terminal session of a person who has taken a task over. */
export interface InTask {
  takeoverId: string
  place: Place
  /** What a run there would be started with. Without it, the session is a plain shell. */
  spec?: SessionSpec
}

export type StartOrder = TerminalOrder & { inTask?: InTask }

export interface Terminals extends SessionSource {
  /** Resolves once the CLI has been started under its keeper. */
  start(order: StartOrder): Promise<SessionSummary>
  /** Ends the sessions of a take-over, and gives the conversation that its agent was in last, if it had one. */
  endTakeover(takeoverId: string): Promise<string | null>
}

export interface Externals extends SessionSource {
  /** Whether some process on this machine has the conversation open right now, by a fresh look. */
  isLive(conversation: Conversation): Promise<boolean>
}

/** The providers' records of conversations, live or ended, and Thorp's index of them. */
export interface Archive {
  /** The oldest entries after `after` if that is given, else the newest before `before`. */
  history(conversation: Conversation, range: { before?: number; after?: number; limit: number }): Promise<History>
  /** Those changed before `before`, newest first; with `text`, those whose title, folder, prompts or replies have its words. */
  list(query: { text?: string; before?: number; limit: number }): Promise<PastPage>
  /** Those that have spent something since a time. */
  spending(since: number): Promise<RecordedSpending[]>
  /** By the id that `list` gives. */
  find(id: string): Promise<PastSession | undefined>
  close(): Promise<void>
}
