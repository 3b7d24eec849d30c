import type { Selectable } from 'kysely'
import type { Message, Run } from '../../protocol/model.ts'
import { describeProblem, type Problem, ProblemError } from '../../protocol/problem.ts'
import { indexedWords } from '../../protocol/words.ts'
import type { Tables } from '../store/schema.ts'
import { type Db, flag, newId, type Tx } from '../store/store.ts'
import { setWords } from '../store/word-index.ts'
import { keepMentions } from './mentions.ts'
import { countUnread, forgetUnread } from './unread.ts'

/** Stands for a deleted message's text in the records of runs. */
export const DELETED_TEXT = '[This message was deleted.]'

export const toMessage = (row: Selectable<Tables['messages']>): Message => ({
  ...row,
  problem: row.problem ? JSON.parse(row.problem) : null,
  progress: row.progress === 1,
  attachments: JSON.parse(row.attachments),
  notified: JSON.parse(row.notified),
  reactions: JSON.parse(row.reactions),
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
  after?: number
  limit: number
  withDeleted?: boolean
}

/** The oldest messages after `after` if that is given, else the newest before `before`; oldest first either way. */
export async function listMessages(db: Db, { channelId, scope, before, after, limit, withDeleted }: Page) {
  const forwards = after !== undefined
  const [from, to] = [after ?? 0, before ?? Number.MAX_SAFE_INTEGER]
  let query = inChannel(db, channelId).where('seq', '>', from).where('seq', '<', to)
  if (!withDeleted) query = query.where('deletedAt', 'is', null)
  if (scope === 'channel') query = query.where('threadId', 'is', null)
  else if (scope !== 'all') query = query.where('threadId', '=', scope.root.id)
  const found = (
    await query
      .orderBy('seq', forwards ? 'asc' : 'desc')
      .limit(limit + 1)
      .execute()
  ).map(toMessage)

  const root = typeof scope === 'object' ? scope.root : undefined
  if (root && root.seq > from && root.seq < to && (withDeleted || !root.deletedAt))
    found[forwards ? 'unshift' : 'push'](root)
  const messages = found.slice(0, limit)
  return { messages: forwards ? messages : messages.reverse(), more: found.length > limit }
}

/** These runs' mentions and all that the runs posted, oldest first. */
export async function messagesOfRuns(db: Db, runs: Pick<Run, 'id' | 'mentionId'>[]): Promise<Message[]> {
  const [ids, mentionIds] = [runs.map(({ id }) => id), runs.map(({ mentionId }) => mentionId)]
  const query = db.selectFrom('messages').selectAll().orderBy('seq')
  return (await query.where((eb) => eb.or([eb('id', 'in', mentionIds), eb('runId', 'in', ids)])).execute()).map(
    toMessage,
  )
}

/** These threads with their roots, oldest first. */
export async function messagesInThreads(db: Db, rootIds: string[]): Promise<Message[]> {
  const query = db.selectFrom('messages').selectAll().orderBy('seq')
  const rows = await query.where((eb) => eb.or([eb('id', 'in', rootIds), eb('threadId', 'in', rootIds)])).execute()
  return rows.map(toMessage)
}

/** What Thorp has said beside a message, and not taken back. */
export async function noticesAbout(db: Db, { id, seq, channelId, threadId }: Message): Promise<Message[]> {
  const rows = await inChannel(db, channelId)
    .where('threadId', threadId ? '=' : 'is', threadId)
    .where('seq', '>', seq)
    .where('replyTo', '=', id)
    .where('kind', '=', 'notice')
    .where('deletedAt', 'is', null)
    .orderBy('seq')
    .execute()
  return rows.map(toMessage)
}

/** The messages in these channels that notified a person, newest first. */
export async function messagesNotifying(
  db: Db,
  personId: string,
  { channelIds, unread, before, limit }: { channelIds: string[]; unread: boolean; before?: number; limit: number },
): Promise<{ message: Message; unread: boolean }[]> {
  const rows = await db
    .selectFrom('mentions')
    .innerJoin('messages', 'messages.seq', 'mentions.seq')
    .selectAll('messages')
    .select('unread')
    .where('personId', '=', personId)
    .where('mentions.channelId', 'in', channelIds)
    .where('mentions.seq', '<', before ?? Number.MAX_SAFE_INTEGER)
    .$if(unread, (query) => query.where('unread', '=', 1))
    .orderBy('mentions.seq', 'desc')
    .limit(limit)
    .execute()
  return rows.map(({ unread, ...row }) => ({ message: toMessage(row), unread: unread === 1 }))
}

export async function updateMessage(
  tx: Tx,
  before: Message,
  change: Partial<
    Pick<Message, 'text' | 'problem' | 'attachments' | 'notified' | 'reactions' | 'editedAt' | 'deletedAt'>
  >,
): Promise<Message> {
  const { db, emit } = tx
  const message = { ...before, ...change }
  const { text, problem, attachments, notified, reactions, editedAt, deletedAt } = message
  const columns = {
    text,
    editedAt,
    deletedAt,
    problem: problem && JSON.stringify(problem),
    attachments: JSON.stringify(attachments),
    notified: JSON.stringify(notified),
    reactions: JSON.stringify(reactions),
  }
  await db.updateTable('messages').set(columns).where('id', '=', message.id).execute()
  if (searchText(message) !== searchText(before))
    await setWords(db, 'messages', message.seq, indexedWords(searchText(message)))
  emit({ type: 'message', message })
  await keepMentions(tx, message, before.notified)
  return message
}

/** Leaves only a deleted message's place. */
export async function blankMessage(tx: Tx, message: Message): Promise<Message> {
  const nothing = { text: '', problem: null, attachments: [], notified: [], reactions: [] }
  const deleted = await updateMessage(tx, message, { ...nothing, deletedAt: tx.now })
  if (message.threadId) await uncountReply(tx, message.threadId)
  await forgetUnread(tx, deleted)
  return deleted
}

/** `lastReplyAt` is kept when no reply is left, to show that the thread has had replies. */
async function uncountReply({ db, emit }: Tx, rootId: string): Promise<void> {
  const { channelId, replyCount, lastReplyAt } = await getMessage(db, null, rootId)
  const last = await inChannel(db, channelId)
    .where('threadId', '=', rootId)
    .where('deletedAt', 'is', null)
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst()
  const root = await db
    .updateTable('messages')
    .set({ replyCount: replyCount - 1, lastReplyAt: last?.createdAt ?? lastReplyAt })
    .where('id', '=', rootId)
    .returningAll()
    .executeTakeFirstOrThrow()
  emit({ type: 'message', message: toMessage(root) })
}

/** What a search looks through. */
export const searchText = ({ text, attachments }: Pick<Message, 'text' | 'attachments'>): string =>
  [text, ...attachments.map(({ name }) => name)].join('\n')

type Place = Pick<Message, 'channelId' | 'threadId'> &
  Partial<Pick<Message, 'runId' | 'replyTo' | 'progress' | 'key' | 'scheduleId' | 'attachments' | 'notified'>>
type Content = Pick<Message, 'kind' | 'author' | 'authorId' | 'text'> & { problem?: Problem }

export async function addMessage(tx: Tx, draft: Place & Content): Promise<Message> {
  const { db, emit, now } = tx
  const row = await db
    .insertInto('messages')
    .values({
      ...draft,
      id: newId('msg'),
      problem: draft.problem ? JSON.stringify(draft.problem) : null,
      progress: flag(draft.progress),
      attachments: JSON.stringify(draft.attachments ?? []),
      notified: JSON.stringify(draft.notified ?? []),
      reactions: '[]',
      createdAt: now,
      replyCount: 0,
    })
    .returningAll()
    .executeTakeFirstOrThrow()
  const message = toMessage(row)
  emit({ type: 'message', message })
  await setWords(db, 'messages', message.seq, indexedWords(searchText(message)))
  await countUnread(tx, message)
  await keepMentions(tx, message)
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
