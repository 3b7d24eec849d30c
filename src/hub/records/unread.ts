import type { Message, Unread } from '../../protocol/model.ts'
import type { Tables } from '../store/schema.ts'
import type { Db, Tx } from '../store/store.ts'
import { markMentionsRead } from './mentions.ts'
import { placeOf, scopeOf } from './places.ts'

type Row = Tables['unread']

const toUnread = (row: Row): Unread => ({ ...placeOf(row), count: row.count, firstSeq: row.firstSeq })

const announce = ({ emit }: Tx, row: Row) => emit({ type: 'unread', personId: row.personId, unread: toUnread(row) })

export async function listUnread(db: Db, personId: string): Promise<Unread[]> {
  return (await db.selectFrom('unread').selectAll().where('personId', '=', personId).execute()).map(toUnread)
}

/** A new message is unread for every member but its author. */
export async function countUnread(tx: Tx, { channelId, threadId, authorId, seq }: Message): Promise<void> {
  const members = await tx.db.selectFrom('members').select('personId').where('channelId', '=', channelId).execute()
  const others = members.filter(({ personId }) => personId !== authorId)
  if (others.length === 0) return
  const rows = await tx.db
    .insertInto('unread')
    .values(
      others.map(({ personId }) => ({ personId, channelId, scope: threadId ?? channelId, count: 1, firstSeq: seq })),
    )
    .onConflict((conflict) =>
      conflict.columns(['personId', 'scope']).doUpdateSet((eb) => ({ count: eb('unread.count', '+', 1) })),
    )
    .returningAll()
    .execute()
  for (const row of rows) announce(tx, row)
}

/** Counts again what a person has not read in one place, from the message with the `seq` `from` on. */
async function recount(tx: Tx, row: Row, from: number): Promise<void> {
  const { personId, channelId, scope } = row
  const { count, firstSeq } = await tx.db
    .selectFrom('messages')
    .select((eb) => [eb.fn.countAll<number>().as('count'), eb.fn.min<number | null>('seq').as('firstSeq')])
    .where('channelId', '=', channelId)
    .where('threadId', scope === channelId ? 'is' : '=', scope === channelId ? null : scope)
    .where('seq', '>=', from)
    .where('deletedAt', 'is', null)
    .where('authorId', 'is distinct from', personId)
    .executeTakeFirstOrThrow()
  await tx.db.deleteFrom('unread').where('personId', '=', personId).where('scope', '=', scope).execute()
  if (firstSeq !== null)
    await tx.db
      .insertInto('unread')
      .values({ ...row, count, firstSeq })
      .execute()
  announce(tx, { ...row, count, firstSeq: firstSeq ?? from })
}

const inScope = (db: Db, place: Pick<Message, 'channelId' | 'threadId'>) =>
  db.selectFrom('unread').selectAll().where('scope', '=', scopeOf(place))

export async function markRead(tx: Tx, personId: string, upTo: Pick<Message, 'channelId' | 'threadId' | 'seq'>) {
  const row = await inScope(tx.db, upTo).where('personId', '=', personId).executeTakeFirst()
  if (row && row.firstSeq <= upTo.seq) await recount(tx, row, upTo.seq + 1)
  await markMentionsRead(tx, personId, { upTo })
}

export async function forgetUnread(tx: Tx, deleted: Message): Promise<void> {
  const rows = await inScope(tx.db, deleted).where('firstSeq', '<=', deleted.seq).execute()
  for (const row of rows) await recount(tx, row, row.firstSeq)
}
