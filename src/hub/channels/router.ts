import { api } from '../api.ts'
import type { Hub } from '../hub.ts'
import { markRead } from '../messages/unread.ts'
import { channelFor, readableChannels } from './channels.ts'
import { addMember, createChannel, updateChannel } from './manage.ts'

/** The folder as the person's host names it, once the host has found that agents can work there. */
async function checked({ hosts }: Hub, personId: string, path: string | undefined) {
  if (path === undefined) return {}
  return { repo: (await hosts.commands(hosts.of(personId).id).checkFolder({ path })).folder }
}

export const channels = {
  list: api.channels.list.handler(({ context: { hub, me } }) => readableChannels(hub.store.db, me)),

  create: api.channels.create.handler(async ({ input, context: { hub, me } }) => {
    const folder = await checked(hub, me.id, input.repo)
    return hub.store.write((tx) => createChannel(tx, me, { ...input, ...folder }))
  }),

  update: api.channels.update.handler(async ({ input, context: { hub, me } }) => {
    const folder = await checked(hub, me.id, input.repo)
    return hub.store.write((tx) => updateChannel(hub, tx, me, { ...input, ...folder }))
  }),

  addMember: api.channels.addMember.handler(({ input, context: { hub, me } }) =>
    hub.store.write((tx) => addMember(tx, me, input.channel, input.person)),
  ),

  markRead: api.channels.markRead.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const { id: channelId } = await channelFor(tx.db, me, 'read', input.channel)
      await markRead(tx, me.id, { channelId, threadId: input.thread ?? null, seq: input.seq })
      return null
    }),
  ),
}
