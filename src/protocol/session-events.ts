import * as z from 'zod'
import { UsageWindow } from './allowance-shapes.ts'
import { SetupItem } from './own-setup-shapes.ts'
import { BillingSource } from './provider-shapes.ts'
import { answer } from './schemas.ts'
import { flag, number, Problem, text, texts, time, typed } from './shape.ts'

export const Question = z.object({
  id: text,
  text,
  options: z.array(z.object({ label: text, description: text.optional() })),
  multiple: flag,
})
export type Question = z.infer<typeof Question>

/** What a permission is for, in full: a person must be able to judge it from this alone. */
export const Subject = z.discriminatedUnion('type', [
  typed('command', { command: text, cwd: text.optional() }),
  typed('edit', {
    paths: texts,
    /** A unified diff. */
    diff: text,
  }),
  typed('tool', {
    name: text,
    /** Indented JSON. */
    input: text,
  }),
  typed('host', { host: text }),
])
export type Subject = z.infer<typeof Subject>

/** How an action exceeds what a run is allowed. `outside` means that it would run without the sandbox. */
export const Edge = z.discriminatedUnion('type', [
  typed('host', { host: text }),
  typed('folder', { folder: text, access: z.enum(['read', 'write']) }),
  typed('outside', {}),
])
export type Edge = z.infer<typeof Edge>

const asking = {
  id: text,
  summary: text,
  subagentId: text.optional(),
  /** Set when Thorp cannot answer it: says where a person can. */
  answerIn: Problem.optional(),
}

/** Something that the provider waits on a person for. The id is unique within its session. */
export const SessionRequest = z.discriminatedUnion('kind', [
  /** The provider waits for a person and does not say for what. It always has `answerIn`. */
  z.object({ ...asking, kind: z.literal('attention') }),
  z.object({
    ...asking,
    kind: z.literal('permission'),
    subject: Subject,
    edge: Edge.optional(),
    reason: text.optional(),
  }),
  z.object({ ...asking, kind: z.literal('question'), questions: z.array(Question) }),
  /** The whole plan, in Markdown. A denial's reason says what to change. */
  z.object({ ...asking, kind: z.literal('plan'), plan: text }),
])
export type SessionRequest = z.infer<typeof SessionRequest>

export const Answer = answer
export type Answer = z.infer<typeof Answer>

/** `cacheRead` is a part of `input`. */
export const TokenCounts = z.object({ input: number, cacheRead: number, output: number })
export type TokenCounts = z.infer<typeof TokenCounts>

/** Running totals for the session, sub-agents included. `usd` is null while nothing has a price. */
export const Usage = z.object({
  usd: number.nullable(),
  /** Some of `usd` is worked out from tokens and list prices. */
  estimated: flag.optional(),
  /** Grows with all work that has no known price, and so is missing from `usd`. It has no unit. */
  unpriced: number.optional(),
  /** The tokens of each model that has no list price. Each of them also counts once in `unpriced`. */
  unlisted: z.record(z.string(), TokenCounts).optional(),
  inputTokens: number,
  outputTokens: number,
})
export type Usage = z.infer<typeof Usage>

export const ToolUse = z.object({
  id: text,
  /** The provider's name for the tool, such as Bash. */
  name: text,
  /** One line: the command, the path or the query. */
  summary: text,
  subagentId: text.optional(),
})
export type ToolUse = z.infer<typeof ToolUse>

/** Every provider's messages become these, whatever kind of session they come from. */
export const SessionEvent = z.discriminatedUnion('type', [
  typed('info', { providerSessionId: text.optional(), model: text.optional(), billing: BillingSource.optional() }),
  /** Everything known so far about which parts of its owner's set-up a run's session has loaded. */
  typed('loaded', { items: z.array(SetupItem) }),
  typed('working', {}),
  /** The provider has nothing left to do: no turn, and no live sub-agent. Background commands may run on. */
  typed('idle', {}),
  /** The signals no longer say what it is doing. */
  typed('unclear', {}),
  typed('retrying', { cause: text }),
  /** What a person said to it, where the provider's own record is the source. */
  typed('prompt', { text }),
  /** More of the text that the agent itself is writing; a `text` event follows with all of it. */
  typed('typing', { text }),
  typed('text', { text, subagentId: text.optional() }),
  typed('tool-started', { tool: ToolUse, input: text.optional() }),
  typed('tool-ended', { id: text, ok: flag, output: text.optional() }),
  typed('request-opened', { request: SessionRequest }),
  /** Sent only when the provider itself has moved on. Sending an answer does not close a request. */
  typed('request-closed', { id: text }),
  /** An action that was denied because the policy lets nobody approve it. */
  typed('denied', { summary: text }),
  typed('subagent-started', { id: text, description: text }),
  typed('subagent-ended', { id: text }),
  /** A command runs on while the agent does other things, or nothing. */
  typed('background-started', { id: text, description: text }),
  typed('background-ended', { id: text }),
  typed('usage', { usage: Usage }),
  /** What is left of a subscription. `resetsAt` is set while a limit has been met. */
  typed('allowance', { windows: z.array(UsageWindow).max(10), resetsAt: time.nullable() }),
  /** How many tokens the model's context holds, and can hold. */
  typed('context', { used: number, size: number }),
  /** The provider's receipt: the model has been given the message that was sent with this key. */
  typed('read', { key: text }),
  /** The end of one of the agent's own turns, never a sub-agent's. */
  typed('turn-ended', { outcome: z.enum(['completed', 'interrupted']) }),
  /** A turn, or the session's start, failed. */
  typed('failed', { problem: Problem }),
  /** The process is gone; always the last event. `problem` is set unless it ended cleanly or Thorp stopped it. */
  typed('exited', { problem: Problem.optional() }),
])
export type SessionEvent = z.infer<typeof SessionEvent>

/** The events that came of one journal entry. `cursor` grows within a session and is the same on every replay. */
export const EventBatch = z.object({
  cursor: number,
  /** Epoch milliseconds, as are all times in the protocol. */
  at: time,
  events: z.array(SessionEvent),
})
export type EventBatch = z.infer<typeof EventBatch>
