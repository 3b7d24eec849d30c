import type { Problem } from './problem.ts'
import type { BillingSource } from './provider.ts'

export interface Question {
  id: string
  text: string
  options: { label: string; description?: string }[]
  multiple: boolean
}

/** What a permission is for, in full: a person must be able to judge it from this alone. */
export type Subject =
  | { type: 'command'; command: string; cwd?: string }
  | { type: 'edit'; paths: string[] /** A unified diff. */; diff: string }
  | { type: 'tool'; name: string /** Indented JSON. */; input: string }
  | { type: 'host'; host: string }

/** How a step goes beyond what a run is confined to. `outside`: it would not be held by the sandbox. */
export type Edge =
  { type: 'host'; host: string } | { type: 'folder'; folder: string; access: 'read' | 'write' } | { type: 'outside' }

/** Something that the provider waits on a person for. The id is unique within its session. */
export type SessionRequest = {
  id: string
  summary: string
  subagentId?: string
  /** Set when Thorp cannot answer it: says where a person can. */
  answerIn?: Problem
} /** The provider waits for a person and does not say for what. It always has `answerIn`. */ & (
  | { kind: 'attention' }
  | { kind: 'permission'; subject: Subject; edge?: Edge; reason?: string }
  | { kind: 'question'; questions: Question[] }
)

export type Answer =
  | { type: 'approve' }
  | { type: 'deny'; reason?: string }
  /** Chosen labels or free text, by question id. */
  | { type: 'reply'; answers: Record<string, string[]> }

/** Running totals for the session, sub-agents included. `usd` is null while nothing has a price. */
export interface Usage {
  usd: number | null
  /** Some of `usd` is worked out from tokens and list prices. */
  estimated?: boolean
  /** Grows with all work that has no known price, and so is missing from `usd`. It has no unit. */
  unpriced?: number
  inputTokens: number
  outputTokens: number
}

export interface ToolUse {
  id: string
  /** The provider's name for the tool, such as Bash. */
  name: string
  /** One line: the command, the path or the query. */
  summary: string
  subagentId?: string
}

/** Every provider's messages become these, whatever kind of session they come from. */
export type SessionEvent =
  | { type: 'info'; providerSessionId?: string; model?: string; billing?: BillingSource }
  | { type: 'working' }
  /** The provider has nothing left to do: no turn, and no live sub-agent. Background commands may run on. */
  | { type: 'idle' }
  /** The signals no longer say what it is doing. */
  | { type: 'unclear' }
  | { type: 'retrying'; cause: string }
  /** What a person said to it, where the provider's own record is the source. */
  | { type: 'prompt'; text: string }
  /** More of the text that the agent itself is writing; a `text` event follows with all of it. */
  | { type: 'typing'; text: string }
  | { type: 'text'; text: string; subagentId?: string }
  | { type: 'tool-started'; tool: ToolUse; input?: string }
  | { type: 'tool-ended'; id: string; ok: boolean; output?: string }
  | { type: 'request-opened'; request: SessionRequest }
  /** Only ever the provider's own signal that it has moved on; sending an answer is not one. */
  | { type: 'request-closed'; id: string }
  /** What it would have asked for, had its policy let anyone answer. */
  | { type: 'denied'; summary: string }
  | { type: 'subagent-started'; id: string; description: string }
  | { type: 'subagent-ended'; id: string }
  /** A command runs on while the agent does other things, or nothing. */
  | { type: 'background-started'; id: string; description: string }
  | { type: 'background-ended'; id: string }
  | { type: 'usage'; usage: Usage }
  /** The end of one of the agent's own turns, never a sub-agent's. */
  | { type: 'turn-ended'; outcome: 'completed' | 'interrupted' }
  /** A turn, or the session's start, failed. */
  | { type: 'failed'; problem: Problem }
  /** The process is gone; always the last event. `problem` is set unless it ended cleanly or Thorp stopped it. */
  | { type: 'exited'; problem?: Problem }

/** The events that came of one journal entry. `cursor` grows within a session and is the same on every replay. */
export interface EventBatch {
  cursor: number
  /** Epoch milliseconds, as are all times in the protocol. */
  at: number
  events: SessionEvent[]
}
