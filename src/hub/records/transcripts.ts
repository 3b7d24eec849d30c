import { type Answered, isEntry, type Transcript, type TranscriptEntry, wordsOfAnswer } from '../../protocol/reports.ts'
import type { SessionEvent } from '../../protocol/session-events.ts'
import { indexedWords } from '../../protocol/words.ts'
import type { Db, Tx } from '../store/store.ts'
import { setWords } from '../store/word-index.ts'
import { DELETED_TEXT, getMessage } from './messages.ts'
import { withoutDeleted } from './quoted-messages.ts'

export type Kept = TranscriptEntry['event']

/** Where the agent read a message that steered it. Its text is looked up, so that a deletion leaves no copy. */
export interface Steered {
  type: 'steered'
  messageId: string
}

/** The strings in a tool's input, which is JSON unless it was cut short. */
function inputText({ tool, input = '' }: Kept & { type: 'tool-started' }): string {
  const values = input
    .replace(/^\s*"[^"\n]*":|^[\s[\]{},]+$/gm, '')
    .replace(/\\[nrt]|^\s*"|",?$/gm, ' ')
    .replace(/\\(["\\])/g, '$1')
  return values.includes(tool.summary) ? values : `${tool.summary}\n${values}`
}

/** What a search looks through. */
export function entryText(event: Kept): string {
  switch (event.type) {
    case 'prompt':
    case 'text':
      return event.text
    case 'tool-started':
      // A post is found as its message.
      return event.tool.name === 'channel_post' ? '' : inputText(event)
    case 'tool-ended':
      return event.output ?? ''
    case 'subagent-started':
      return event.description
    case 'denied':
      return `Denied: ${event.summary}`
    case 'answered':
      return event.answer.type === 'approve'
        ? ''
        : `${event.answer.type === 'deny' ? 'Denied: ' : ''}${event.summary}\n${wordsOfAnswer(event.answer)}`
    default:
      return ''
  }
}

/** Adds to a run's transcript, and says how many entries that made. */
export async function addEntries(
  { db }: Tx,
  runId: string,
  at: number,
  events: (SessionEvent | Answered | Steered)[],
): Promise<number> {
  const kept = events.filter((event) => event.type === 'answered' || event.type === 'steered' || isEntry(event))
  for (let event of kept) {
    // A message can be deleted after a tool has read it and before that is reported.
    if (event.type === 'tool-ended' && event.output)
      event = { ...event, output: await withoutDeleted(db, event.output) }
    const row = { runId, at, type: event.type, event: JSON.stringify(event) }
    const { seq } = await db.insertInto('entries').values(row).returning('seq').executeTakeFirstOrThrow()
    const words = event.type !== 'steered' && indexedWords(entryText(event))
    if (words) await setWords(db, 'entries', seq, words)
  }
  return kept.length
}

/** Changes some entries, or all of a run's, and what a search finds of them. */
export async function rewriteEntries(
  { db }: Tx,
  which: { seqs: number[] } | { runId: string },
  rewrite: (event: Kept) => Kept,
): Promise<void> {
  const all = db.selectFrom('entries').select(['seq', 'event'])
  const picked = 'seqs' in which ? all.where('seq', 'in', which.seqs) : all.where('runId', '=', which.runId)
  for (const { seq, event: before } of await picked.execute()) {
    const changed = rewrite(JSON.parse(before))
    const event = JSON.stringify(changed)
    if (event === before) continue
    await db.updateTable('entries').set({ event }).where('seq', '=', seq).execute()
    await setWords(db, 'entries', seq, indexedWords(entryText(changed)))
  }
}

interface Range {
  before?: number
  after?: number
  limit: number
  withOutput: boolean
}

/** The oldest entries after `after` if that is given, else the newest before `before`; oldest first either way. */
export async function readTranscript(
  db: Db,
  runId: string,
  { before, after, limit, withOutput }: Range,
): Promise<Transcript> {
  const rows = await db
    .selectFrom('entries')
    .select(['seq', 'at', 'event'])
    .where('runId', '=', runId)
    .where('seq', '>', after ?? 0)
    .where('seq', '<', before ?? Number.MAX_SAFE_INTEGER)
    .orderBy('seq', after === undefined ? 'desc' : 'asc')
    .limit(limit + 1)
    .execute()
  async function shown(event: Kept | Steered): Promise<Kept> {
    if (event.type !== 'steered')
      return event.type === 'tool-ended' && !withOutput ? { ...event, output: undefined } : event
    const { text, deletedAt } = await getMessage(db, null, event.messageId)
    return { type: 'prompt', text: deletedAt ? DELETED_TEXT : text }
  }
  const entries = await Promise.all(
    rows.slice(0, limit).map(async (row) => ({ ...row, event: await shown(JSON.parse(row.event)) })),
  )
  return { entries: entries.sort((a, b) => a.seq - b.seq), more: rows.length > limit }
}
