import type { Problem } from './problem.ts'
import type { Answer, SessionEvent } from './session-events.ts'

/** The events that a transcript keeps. */
const entryTypes = [
  'prompt',
  'text',
  'tool-started',
  'tool-ended',
  'request-opened',
  'denied',
  'subagent-started',
  'subagent-ended',
  'retrying',
  'failed',
] as const

/** A person's answer to a request, which the hub adds. With `grant`, they allowed the like of it earlier. */
export interface Answered {
  type: 'answered'
  summary: string
  answer: Answer
  by: string
  grant?: boolean
}

type EntryEvent = Extract<SessionEvent, { type: (typeof entryTypes)[number] }>

export interface TranscriptEntry {
  seq: number
  at: number
  /** A tool's raw output is there only for the agent's owner. */
  event: EntryEvent | Answered
}

export const isEntry = (event: SessionEvent): event is EntryEvent => entryTypes.some((type) => type === event.type)

export interface Transcript {
  entries: TranscriptEntry[]
  more: boolean
}

/** What an agent was given for a run, word for word. A resident got its brief when its session began. */
export interface Given {
  brief: string
  context: string
  request: string
}

export const hitKinds = ['message', 'transcript', 'session'] as const

export interface SearchHit {
  /** `transcript` is a run's; `session` is a conversation in a provider's own records. */
  kind: (typeof hitKinds)[number]
  /** The id of the message, the run or the past session. */
  id: string
  /** The message's `seq`, or the transcript entry's. */
  seq: number
  /** Plain text. */
  excerpt: string
  /** The start and end of each match in the excerpt. */
  marks: [number, number][]
  /** Null for a session. */
  channelId: string | null
  threadId: string | null
  /** For a session, its provider's id. */
  author: string
  at: number
}

export interface SearchPage {
  hits: SearchHit[]
  next: string | null
}

export interface Check {
  check: 'host' | 'cli' | 'handle' | 'worktree' | 'permission' | 'session'
  ok: boolean
  /** `finding` in English. */
  detail: string
  /** What was found and, if it is not ok, the fix. */
  finding: Problem
  /** The run that it is about. */
  runId?: string
}

/** The words in an answer: a denial's reason, or the replies to a question. */
export function wordsOfAnswer(answer: Answer): string {
  if (answer.type === 'reply') return Object.values(answer.answers).flat().join(', ')
  return (answer.type === 'deny' && answer.reason) || ''
}
