import * as z from 'zod'
import { entryTypes, hitKinds } from './reports.ts'
import { Answer, SessionEvent } from './session-events.ts'
import { flag, number, Problem, text, time } from './shape.ts'

const EntryEvent = z.union(
  SessionEvent.options.filter(({ shape }) => entryTypes.some((type) => type === shape.type.value)),
) as z.ZodType<EntryEvent, EntryEvent>
export type EntryEvent = Extract<SessionEvent, { type: (typeof entryTypes)[number] }>

/** A person's answer to a request, added by the hub. `grant` is set if an earlier "Allow for this task" answered it. */
export const Answered = z.object({
  type: z.literal('answered'),
  summary: text,
  answer: Answer,
  by: text,
  grant: flag.optional(),
})
export type Answered = z.infer<typeof Answered>

export const TranscriptEntry = z.object({
  seq: number,
  at: time,
  /** A tool's raw output is there only for the agent's owner. */
  event: z.union([EntryEvent, Answered]),
})
export type TranscriptEntry = z.infer<typeof TranscriptEntry>

export const Transcript = z.object({
  entries: z.array(TranscriptEntry),
  more: flag,
})
export type Transcript = z.infer<typeof Transcript>

/** An agent's exact prompt for a run. A resident got its `brief` only once, when its session began. */
export const Given = z.object({
  brief: text,
  context: text,
  request: text,
})
export type Given = z.infer<typeof Given>

export const SearchHit = z.object({
  /** `transcript` is a run's; `session` is a conversation in a provider's own records. */
  kind: z.enum(hitKinds),
  /** The id of the message, the run or the past session. */
  id: text,
  /** The message's `seq`, or the transcript entry's. */
  seq: number,
  /** For a session, the `seq` of the entry that has the match, unless that is in its title or folder. */
  entry: number.optional(),
  /** Plain text. */
  excerpt: text,
  /** The start and end of each match in the excerpt. */
  marks: z.array(z.tuple([number, number])),
  /** Null for a session. */
  channelId: text.nullable(),
  threadId: text.nullable(),
  /** For a session, its provider's id. */
  author: text,
  at: time,
})
export type SearchHit = z.infer<typeof SearchHit>

export const SearchPage = z.object({
  hits: z.array(SearchHit),
  next: text.nullable(),
})
export type SearchPage = z.infer<typeof SearchPage>

export const Check = z.object({
  check: z.enum(['host', 'cli', 'handle', 'worktree', 'permission', 'session']),
  ok: flag,
  /** `finding` in English. */
  detail: text,
  /** What was found and, if it is not ok, the fix. */
  finding: Problem,
  /** The run that it is about. */
  runId: text.optional(),
})
export type Check = z.infer<typeof Check>
