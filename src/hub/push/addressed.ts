import type { Message } from '../../protocol/model.ts'
import { may, type PersonPrincipal } from '../access.ts'
import { listChannels } from '../records/channels.ts'
import { toMessage } from '../records/messages.ts'
import { listUnread } from '../records/unread.ts'
import type { Db } from '../store/store.ts'

/** Only this many of the workspace's newest messages are looked at, so a long backlog costs nothing. */
const RECENT = 500

export async function listAddressed(db: Db, me: PersonPrincipal): Promise<Message[]> {
  const rows = await db
    .selectFrom(db.selectFrom('messages').selectAll().orderBy('seq', 'desc').limit(RECENT).as('recent'))
    .selectAll()
    .where('notified', '!=', '[]')
    .where('deletedAt', 'is', null)
    .orderBy('seq')
    .execute()
  const mine = rows.map(toMessage).filter(({ notified }) => notified.includes(me.id))
  if (mine.length === 0) return []
  const [unread, channels] = await Promise.all([listUnread(db, me.id), listChannels(db)])
  return mine.filter(
    ({ channelId, threadId, seq }) =>
      unread.some((place) => place.channelId === channelId && place.threadId === threadId && place.firstSeq <= seq) &&
      channels.some((channel) => channel.id === channelId && may(me, { to: 'read', channel })),
  )
}
