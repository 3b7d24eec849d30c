import { setImmediate } from 'node:timers/promises'
import type { SearchHit, SearchPage } from '../../protocol/reports.ts'
import { normalName } from '../../protocol/text.ts'
import { excerptOf, type Term, termsOf } from '../../protocol/words.ts'
import { may, type Principal } from '../access.ts'
import { channelFor, readableChannels } from '../channels/channels.ts'
import { searchText, toMessage } from '../messages/messages.ts'
import type { Db } from '../store/store.ts'
import { findWords } from '../store/word-index.ts'
import { entryText } from '../transcripts/entries.ts'

export interface Query {
  text: string
  kind?: SearchHit['kind']
  channel?: string
  from?: string
  since?: number
  until?: number
  page?: string
  limit: number
}

type Found = Omit<SearchHit, 'excerpt' | 'marks'> & { text(): string }

/** Matches are checked against the filters this many at a time, with a pause for other work between. */
const BATCH = 500

async function messagesAt(db: Db, seqs: number[], channelIds: string[]): Promise<Found[]> {
  const rows = await db.selectFrom('messages').selectAll().where('seq', 'in', seqs).orderBy('seq', 'desc').execute()
  return rows
    .filter(({ channelId }) => channelIds.includes(channelId))
    .map((row) => {
      const { id, seq, channelId, threadId, author, createdAt: at } = row
      return { kind: 'message', id, seq, channelId, threadId, author, at, text: () => searchText(toMessage(row)) }
    })
}

async function entriesAt(db: Db, seqs: number[], channelIds: string[], principal: Principal): Promise<Found[]> {
  const rows = await db
    .selectFrom('entries')
    .innerJoin('runs', 'runs.id', 'entries.runId')
    .innerJoin('agents', 'agents.id', 'runs.agentId')
    .select([
      'runs.id',
      'entries.seq',
      'channelId',
      'threadId',
      'handle as author',
      'at',
      'type',
      'event',
      'runs.ownerId',
    ])
    .where('entries.seq', 'in', seqs)
    .orderBy('entries.seq', 'desc')
    .execute()
  return rows
    .filter(({ channelId }) => channelIds.includes(channelId))
    .filter(({ type, ownerId }) => type !== 'tool-ended' || may(principal, { to: 'control', ownerId }))
    .map(({ type, event, ownerId, ...hit }) => ({
      ...hit,
      kind: 'transcript',
      text: () => entryText(JSON.parse(event)),
    }))
}

/** One more than a page of a table's matches that pass the filters, newest first. */
async function collect(
  db: Db,
  table: 'messages' | 'entries',
  { terms, before, query }: { terms: Term[]; before: number; query: Query },
  read: (seqs: number[]) => Promise<Found[]>,
): Promise<Found[]> {
  const { from, since = 0, until = Infinity, limit } = query
  const wanted = ({ author, at }: Found) =>
    at >= since && at < until && (!from || normalName(author) === normalName(from))
  const found: Found[] = []
  for (let below = before, size = limit + 1; found.length <= limit; size = BATCH) {
    const seqs = await findWords(db, table, terms, below, size)
    found.push(...(await read(seqs)).filter(wanted))
    if (seqs.length < size) break
    below = seqs.at(-1) ?? 0
    await setImmediate()
  }
  return found
}

/** Searches what the principal may see. */
export async function searchFor(db: Db, principal: Principal, query: Query): Promise<SearchPage> {
  const channels = query.channel
    ? [await channelFor(db, principal, 'read', query.channel)]
    : await readableChannels(db, principal)
  const ids = channels.map(({ id }) => id)
  const terms = termsOf(query.text)
  if (terms.length === 0) return { hits: [], next: null }

  const [message = Number.MAX_SAFE_INTEGER, transcript = Number.MAX_SAFE_INTEGER] =
    query.page?.split('-').map(Number) ?? []
  const messages =
    query.kind === 'transcript'
      ? []
      : await collect(db, 'messages', { terms, query, before: message }, (seqs) => messagesAt(db, seqs, ids))
  const entries =
    query.kind === 'message'
      ? []
      : await collect(db, 'entries', { terms, query, before: transcript }, (seqs) =>
          entriesAt(db, seqs, ids, principal),
        )

  // Each list keeps its own order, so that the next page can go on from one place in each.
  const position = { message, transcript }
  const hits: SearchHit[] = []
  while (hits.length < query.limit) {
    const newest = ((messages[0]?.at ?? -1) >= (entries[0]?.at ?? -1) ? messages : entries).shift()
    if (!newest) break
    const { text, ...hit } = newest
    position[hit.kind] = hit.seq
    hits.push({ ...hit, ...excerptOf(text(), terms) })
  }
  return { hits, next: messages.length + entries.length > 0 ? `${position.message}-${position.transcript}` : null }
}
