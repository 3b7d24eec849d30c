import type { PersonPrincipal } from '../access.ts'
import { listDirects, openDirect } from '../channels/directs.ts'
import { channelFor, namedChannels, readableChannels } from '../records/channels.ts'
import { markMentionsRead } from '../records/mentions.ts'
import { getThreadRoot, messagesNotifying } from '../records/messages.ts'
import { listMutes, setMuted } from '../records/mutes.ts'
import type { Db } from '../store/store.ts'
import { api } from './api.ts'

/** Every direct message notifies, and would crowd the mentions out. */
const namedChannelIds = async (db: Db, me: PersonPrincipal) => (await namedChannels(db, me)).map(({ id }) => id)

export const mentions = {
  list: api.mentions.list.handler(async ({ input: { limit, ...filter }, context: { hub, me } }) => {
    const { db } = hub.store
    const channelIds = await namedChannelIds(db, me)
    const found = await messagesNotifying(db, me.id, { ...filter, channelIds, limit: limit + 1 })
    return { mentions: found.slice(0, limit), more: found.length > limit }
  }),

  markRead: api.mentions.markRead.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      await markMentionsRead(tx, me.id, { channelIds: await namedChannelIds(tx.db, me), messageIds: input.ids })
      return null
    }),
  ),
}

export const mutes = {
  list: api.mutes.list.handler(async ({ context: { hub, me } }) => {
    const readable = await readableChannels(hub.store.db, me)
    return (await listMutes(hub.store.db, me.id)).filter(({ channelId }) => readable.some(({ id }) => id === channelId))
  }),

  set: api.mutes.set.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const { id: channelId } = await channelFor(tx.db, me, 'read', input.channel)
      const threadId = input.thread ? (await getThreadRoot(tx.db, channelId, input.thread)).id : null
      await setMuted(tx, me.id, { channelId, threadId }, input.muted)
      return { channelId, threadId }
    }),
  ),
}

export const directs = {
  list: api.directs.list.handler(({ input, context: { hub, me } }) => listDirects(hub.store.db, me, input.person)),

  open: api.directs.open.handler(({ input, context: { hub, me } }) =>
    hub.store.write((tx) => openDirect(tx, me, input.person)),
  ),
}
