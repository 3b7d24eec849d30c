import type { Selectable } from 'kysely'
import type { Message } from '../../protocol/model.ts'
import { describeProblem, type Problem, ProblemError } from '../../protocol/problem.ts'
import type { Tables } from '../store/schema.ts'
import { type Db, newId, type Tx } from '../store/store.ts'

const toMessage = (row: Selectable<Tables['messages']>): Message => ({
  ...row,
  problem: row.problem ? JSON.parse(row.problem) : null,
  progress: row.progress === 1,
})

const inChannel = (db: Db, channelId: string) =>
  db.selectFrom('messages').selectAll().where('channelId', '=', channelId)

/** A message by its id, in one channel or, with null, in any. */
export async function getMessage(db: Db, channelId: string | null, id: string): Promise<Message> {
  const row = await db.selectFrom('messages').selectAll().where('id', '=', id).executeTakeFirst()
  if (!row || (channelId && row.channelId !== channelId)) throw new ProblemError('noSuchMessage', { id })
  return toMessage(row)
}

/** The root of the thread that a message is in, or would start. */
export async function getThreadRoot(db: Db, channelId: string, id: string): Promise<Message> {
  const message = await getMessage(db, channelId, id)
  return message.threadId ? getMessage(db, channelId, message.threadId) : message
}

export async function findByKey(db: Db, channelId: string, authorId: string, key: string) {
  const row = await inChannel(db, channelId).where('authorId', '=', authorId).where('key', '=', key).executeTakeFirst()
  return row && toMessage(row)
}

export interface Page {
  channelId: string
  /** One thread with its root, the channel's own messages, or everything. */
  scope: { root: Message } | 'channel' | 'all'
  before?: number
  limit: number
}

/** The newest messages of a page's range, oldest first. */
export async function listMessages(db: Db, { channelId, scope, before, limit }: Page) {
  let query = inChannel(db, channelId)
    .orderBy('seq', 'desc')
    .limit(limit + 1)
  if (before !== undefined) query = query.where('seq', '<', before)
  if (scope === 'channel') query = query.where('threadId', 'is', null)
  else if (scope !== 'all') query = query.where('threadId', '=', scope.root.id)
  const newest = (await query.execute()).map(toMessage)
  if (typeof scope === 'object' && scope.root.seq < (before ?? Infinity)) newest.push(scope.root)
  return { messages: newest.slice(0, limit).reverse(), more: newest.length > limit }
}

type Place = Pick<Message, 'channelId' | 'threadId'> & Partial<Pick<Message, 'runId' | 'replyTo' | 'progress' | 'key'>>
type Content = Pick<Message, 'kind' | 'author' | 'authorId' | 'text'> & { problem?: Problem }

export async function addMessage({ db, emit, now }: Tx, draft: Place & Content): Promise<Message> {
  const row = await db
    .insertInto('messages')
    .values({
      ...draft,
      id: newId('msg'),
      problem: draft.problem ? JSON.stringify(draft.problem) : null,
      progress: draft.progress ? 1 : 0,
      createdAt: now,
      replyCount: 0,
    })
    .returningAll()
    .executeTakeFirstOrThrow()
  const message = toMessage(row)
  emit({ type: 'message', message })
  if (message.threadId) {
    const root = await db
      .updateTable('messages')
      .set((eb) => ({ replyCount: eb('replyCount', '+', 1), lastReplyAt: now }))
      .where('id', '=', message.threadId)
      .returningAll()
      .executeTakeFirstOrThrow()
    emit({ type: 'message', message: toMessage(root) })
  }
  return message
}

export const addNotice = (tx: Tx, place: Place, problem: Problem): Promise<Message> =>
  addMessage(tx, { ...place, kind: 'notice', author: 'thorp', authorId: null, text: describeProblem(problem), problem })
