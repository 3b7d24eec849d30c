import type { Message } from '../../protocol/model.ts'
import type { PersonMention, Place } from '../../protocol/social.ts'
import type { Tables } from '../store/schema.ts'
import type { Db, Tx } from '../store/store.ts'
import { placeOf, scopeOf } from './places.ts'

type Row = Tables['mentions']

const toMention = (row: Row): PersonMention => ({ ...placeOf(row), messageId: row.messageId, seq: row.seq })

function announce({ emit }: Tx, rows: Row[], unread: boolean): void {
  for (const row of rows) emit({ type: 'mention', personId: row.personId, mention: toMention(row), unread })
}

const unreadOf = (db: Db, personId: string) =>
  db.selectFrom('mentions').selectAll().where('personId', '=', personId).where('unread', '=', 1)

export const unreadMentions = async (db: Db, personId: string): Promise<PersonMention[]> =>
  (await unreadOf(db, personId).orderBy('seq').execute()).map(toMention)

export const isUnreadMention = async (db: Db, personId: string, { seq }: PersonMention): Promise<boolean> =>
  (await unreadOf(db, personId).where('seq', '=', seq).executeTakeFirst()) !== undefined

/** Follows a message's `notified`, which held the ids in `before` until now. */
export async function keepMentions(tx: Tx, message: Message, before: string[] = []): Promise<void> {
  const { id: messageId, seq, channelId, notified } = message
  const dropped = before.filter((id) => !notified.includes(id))
  if (dropped.length > 0) {
    const query = tx.db.deleteFrom('mentions').where('personId', 'in', dropped).where('seq', '=', seq)
    announce(tx, await query.returningAll().execute(), false)
  }
  const added = notified
    .filter((id) => !before.includes(id))
    .map((personId): Row => ({ personId, seq, messageId, channelId, scope: scopeOf(message), unread: 1 }))
  if (added.length > 0) await tx.db.insertInto('mentions').values(added).execute()
  announce(tx, added, true)
}

type Choice = { upTo: Place & { seq: number } } | { channelIds: string[]; messageIds?: string[] }

export async function markMentionsRead(tx: Tx, personId: string, choice: Choice): Promise<void> {
  let query = tx.db.updateTable('mentions').set({ unread: 0 }).where('personId', '=', personId).where('unread', '=', 1)
  if ('upTo' in choice) query = query.where('scope', '=', scopeOf(choice.upTo)).where('seq', '<=', choice.upTo.seq)
  else {
    query = query.where('channelId', 'in', choice.channelIds)
    if (choice.messageIds) query = query.where('messageId', 'in', choice.messageIds)
  }
  announce(tx, await query.returningAll().execute(), false)
}
