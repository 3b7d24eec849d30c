import type { EntryEvent } from './report-shapes.ts'
import type { Answer, SessionEvent } from './session-events.ts'

export type * from './report-shapes.ts'

/** The events that a transcript keeps. */
export const entryTypes = [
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

export const isEntry = (event: SessionEvent): event is EntryEvent => entryTypes.some((type) => type === event.type)

export const hitKinds = ['message', 'transcript', 'session'] as const

/** The words in an answer: a denial's reason, or the replies to a question. */
export function wordsOfAnswer(answer: Answer): string {
  if (answer.type === 'reply') return Object.values(answer.answers).flat().join(', ')
  return (answer.type === 'deny' && answer.reason) || ''
}
