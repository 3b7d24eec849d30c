import { setImmediate } from 'node:timers/promises'
import { providerIds } from '../../protocol/provider.ts'
import { hitKinds, type SearchHit, type SearchPage } from '../../protocol/reports.ts'
import { normalName } from '../../protocol/text.ts'
import type { PastPage } from '../../protocol/village.ts'
import { excerptOf, type Term, termsOf } from '../../protocol/words.ts'
import { may, type Principal } from '../access.ts'
import { channelsFor } from '../records/channels.ts'
import { searchText, toMessage } from '../records/messages.ts'
import { entryText } from '../records/transcripts.ts'
import type { Db } from '../store/store.ts'
import { findWords } from '../store/word-index.ts'

interface Query {
  text: string
  kind?: SearchHit['kind']
  channel?: string
  from?: string
  since?: number
  until?: number
  page?: string
  limit: number
}

type Found = Omit<SearchHit, 'excerpt' | 'marks'> & { match(terms: Term[]): Pick<SearchHit, 'excerpt' | 'marks'> }

/** Matches are checked against the filters this many at a time, with a pause for other work between. */
const BATCH = 500

async function messagesAt(db: Db, seqs: number[], channelIds: string[]): Promise<Found[]> {
  const rows = await db
    .selectFrom('messages')
    .leftJoin('people', 'people.id', 'messages.authorId')
    .selectAll('messages')
    .select('people.name')
    .where('seq', 'in', seqs)
    .orderBy('seq', 'desc')
    .execute()
  return rows
    .filter(({ channelId }) => channelIds.includes(channelId))
    .map((row) => {
      const { id, seq, channelId, threadId, createdAt: at } = row
      // A person is found by the name that they have now.
      const author = row.name ?? row.author
      const match: Found['match'] = (terms) => excerptOf(searchText(toMessage(row)), terms)
      return { kind: 'message', id, seq, channelId, threadId, author, at, match }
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
      match: (terms) => excerptOf(entryText(JSON.parse(event)), terms),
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

/** The searcher's own conversations, which their host looks through. */
type PastSearch = (query: { text: string; before: number; limit: number }) => Promise<PastPage>

async function pastSessions(search: PastSearch, query: Query, before: number): Promise<Found[]> {
  const { text, from, since = 0, until = before, limit } = query
  if (query.channel || (from && !providerIds.some((id) => id === normalName(from)))) return []
  const found: Found[] = []
  for (let below = Math.min(before, until); found.length <= limit; ) {
    const { sessions, more } = await search({ text, before: below, limit: limit + 1 })
    for (const { id, provider, updatedAt: at, task, match = { excerpt: task, marks: [] } } of sessions) {
      const place = { seq: Math.floor(at), channelId: null, threadId: null }
      if (at >= since && (!from || provider === normalName(from)))
        found.push({ kind: 'session', id, author: provider, at, ...place, match: () => match })
      below = at
    }
    if (!more || below < since) break
  }
  return found
}

/** Searches what the principal may see. */
export async function searchFor(db: Db, principal: Principal, query: Query, past?: PastSearch): Promise<SearchPage> {
  const ids = (await channelsFor(db, principal, query.channel)).map(({ id }) => id)
  const terms = termsOf(query.text)
  if (terms.length === 0) return { hits: [], next: null }

  const sources = {
    message: (before: number) => collect(db, 'messages', { terms, query, before }, (seqs) => messagesAt(db, seqs, ids)),
    transcript: (before: number) =>
      collect(db, 'entries', { terms, query, before }, (seqs) => entriesAt(db, seqs, ids, principal)),
    session: async (before: number) => (past ? pastSessions(past, query, before) : []),
  }
  // Each list keeps its own order, so that the next page can go on from one place in each.
  const lists = await Promise.all(
    hitKinds.map(async (kind, index) => {
      const before = Number(query.page?.split('-')[index] ?? Number.MAX_SAFE_INTEGER)
      return { before, found: (query.kind ?? kind) === kind ? await sources[kind](before) : [] }
    }),
  )
  const hits: SearchHit[] = []
  while (hits.length < query.limit) {
    const list = lists.reduce((a, b) => ((b.found[0]?.at ?? -1) > (a.found[0]?.at ?? -1) ? b : a))
    const newest = list.found.shift()
    if (!newest) break
    const { match, ...hit } = newest
    list.before = hit.seq
    hits.push({ ...hit, ...match(terms) })
  }
  return {
    hits,
    next: lists.some(({ found }) => found.length > 0) ? lists.map(({ before }) => before).join('-') : null,
  }
}
