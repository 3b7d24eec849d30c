import type { Problem } from '../../../protocol/problem.ts'
import type { ToolUse } from '../../../protocol/session-events.ts'
import { summarize } from '../display.ts'
import type { Call, Row } from './records.ts'

/** How many proofs of delivery are kept, far more than can be on their way at once. */
const MAX_DELIVERED = 200

/** What the end of a transcript says. */
export interface Digest {
  /** The time of the last change of turn or of open calls. */
  at: number
  title: string
  named: boolean
  prompt: string
  lastWords: string
  model: string
  inTurn: boolean
  /** Why the last turn failed. */
  problem: Problem | null
  /** Calls with no result yet, oldest first. */
  open: Map<string, { tool: ToolUse; call?: Call; running: boolean }>
  asked: NonNullable<Row['asked']>[]
  delivered: string[]
}

export const emptyDigest = (): Digest => ({
  at: 0,
  title: '',
  named: false,
  prompt: '',
  lastWords: '',
  model: '',
  inTurn: false,
  problem: null,
  open: new Map(),
  asked: [],
  delivered: [],
})

function takeWords(digest: Digest, { title, named = false, recalled, model, delivered, events }: Row) {
  if (title && (named || !digest.named)) Object.assign(digest, { title: summarize(title), named })
  if (recalled) digest.prompt ||= summarize(recalled)
  if (model) digest.model = model
  if (delivered) digest.delivered = [...digest.delivered.slice(-MAX_DELIVERED), delivered]
  for (const event of events) {
    if (event.type === 'prompt') digest.prompt = summarize(event.text)
    if (event.type === 'text') digest.lastWords = summarize(event.text)
  }
}

function takeWork(digest: Digest, { at, turn, calls, running, asked, events }: Row) {
  if (turn) {
    Object.assign(digest, { at, inTurn: turn === 'started' }, turn === 'started' && { problem: null })
    digest.open.clear()
  }
  for (const event of events) {
    if (event.type === 'prompt') digest.asked = []
    if (event.type === 'text') digest.problem = null
    if (event.type === 'failed') digest.problem = event.problem
    if (event.type === 'tool-ended' && digest.open.delete(event.id)) digest.at = at
    if (event.type === 'tool-started') {
      const { tool } = event
      digest.open.set(tool.id, { tool, call: calls?.find(({ id }) => id === tool.id), running: false })
      Object.assign(digest, { at, inTurn: true, problem: null })
    }
  }
  const begun = digest.open.get(running ?? '')
  if (begun) begun.running = true
  if (asked) digest.asked.push(asked)
}

/** Work from before `since` belonged to another process, and ended with it. Its text is still used. */
export function takeRow(digest: Digest, row: Row, since: number): void {
  takeWords(digest, row)
  if (row.at >= since) takeWork(digest, row)
}
