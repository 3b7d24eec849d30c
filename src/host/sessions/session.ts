import type { Prompt } from '../../protocol/link.ts'
import type { Choices } from '../../protocol/own-setup.ts'
import type { BillingChoice, ProviderId, ProviderStatus } from '../../protocol/provider.ts'
import type { Answer, EventBatch, SessionRequest } from '../../protocol/session-events.ts'
import type { ToolCall, ToolResult } from '../../protocol/tools.ts'
import type { Enquiry, Launch } from '../providers/provider.ts'

export interface SessionListener {
  /** Every batch from the start of the journal, in order; the next waits until this one has settled. */
  onEvents(batch: EventBatch): Promise<void>
  onToolCall(call: ToolCall): Promise<ToolResult>
}

/** An open request, as the provider itself has made it. */
export interface Asking {
  request: SessionRequest
  worktree: string
  /** Whether a command that is approved runs in the sandbox, unless it asks to leave it. */
  isConfined: boolean
  /** Resolves once it is no longer open. */
  closed(): Promise<void>
}

/** One conversation with a provider, under a keeper. */
export interface Session {
  readonly id: string
  /** Sets the one listener. Tool calls are held until there is one. */
  listen(listener: SessionListener): void
  /** Starts a turn, or joins the one under way. A key that was sent before, by this process or an earlier one, sends nothing. */
  prompt(key: string, prompt: Prompt): Promise<void>
  asking(requestId: string): Promise<Asking | undefined>
  /** Answers once; a second answer to a request sends nothing. */
  answer(requestId: string, answer: Answer): Promise<void>
  /** Ends the active turn, its commands and its sub-agents. */
  interrupt(): Promise<void>
  /** Ends the CLI, all its descendants and the keeper. Resolves when they are gone and `exited` is delivered. */
  stop(): Promise<void>
}

/** A CLI is not started `early` if it would run a hook, or a program of the repository's, for a mention that is not sent. */
export class TooEarly extends Error {}

export interface Sessions {
  detect(): Promise<ProviderStatus[]>
  checkCommand(command: string | null): Promise<{ program: string }>
  /** Asks a CLI for its skills and models, as it has them in a folder of the person's checkout. */
  listChoices(provider: ProviderId, billing: BillingChoice, where: Pick<Enquiry, 'folder' | 'root'>): Promise<Choices>
  /** Starts a keeper and its CLI. The model is sent nothing until `prompt`. */
  start(id: string, launch: Launch, options?: { early?: boolean }): Promise<Session>
  /** Whether the session's environment and settings are still those that this launch would get. */
  isCurrent(id: string, launch: Launch): Promise<boolean>
  /** A session that an earlier process started, live or ended; undefined if there never was one. */
  attach(id: string): Promise<Session | undefined>
  /** The ids of the sessions that have not been discarded. */
  list(): Promise<string[]>
  /** Stops a session if need be and deletes its files. */
  discard(id: string): Promise<void>
  /** Lets go of every keeper and leaves it running. */
  close(): void
}
