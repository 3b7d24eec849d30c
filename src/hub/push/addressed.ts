import type { Message } from '../../protocol/model.ts'
import type { PersonPrincipal } from '../access.ts'
import { readableChannels } from '../records/channels.ts'
import { messagesNotifying } from '../records/messages.ts'
import type { Db } from '../store/store.ts'

const RECENT = 500

export async function listAddressed(db: Db, me: PersonPrincipal): Promise<Message[]> {
  const channelIds = (await readableChannels(db, me)).map(({ id }) => id)
  const found = await messagesNotifying(db, me.id, { channelIds, unread: true, limit: RECENT })
  return found.map(({ message }) => message).reverse()
}
