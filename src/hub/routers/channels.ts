import type { PersonPrincipal } from '../access.ts'
import { checkSource } from '../agents/clone.ts'
import { addMember, createChannel, removeMember, updateChannel } from '../channels/manage.ts'
import type { Hub } from '../core/hub.ts'
import { channelFor, namedChannels } from '../records/channels.ts'
import { markRead } from '../records/unread.ts'
import { followMovedTasks } from '../tasks/catch-up.ts'
import { api } from './api.ts'

/** Has the person's host check that agents can work in the folder, and returns its resolved path. */
async function checkedRepo({ hosts }: Hub, me: PersonPrincipal, host?: string, path?: string) {
  if (path === undefined) return {}
  return { repo: (await hosts.commands(hosts.of(me, host).id).checkFolder({ path })).folder }
}

export const channels = {
  list: api.channels.list.handler(({ context: { hub, me } }) => namedChannels(hub.store.db, me)),

  create: api.channels.create.handler(async ({ input: { host, ...input }, context: { hub, me } }) => {
    const folder = await checkedRepo(hub, me, host, input.repo)
    return hub.store.write((tx) => createChannel(tx, me, { ...input, ...folder }))
  }),

  update: api.channels.update.handler(async ({ input: { host, ...input }, context: { hub, me } }) => {
    const folder = await checkedRepo(hub, me, host, input.repo)
    const channel = await hub.store.write((tx) => updateChannel(hub, tx, me, { ...input, ...folder }))
    if (folder.repo) await followMovedTasks(hub, ({ channelId }) => channelId === channel.id)
    return channel
  }),

  addMember: api.channels.addMember.handler(({ input, context: { hub, me } }) =>
    hub.store.write((tx) => addMember(tx, me, input.channel, input.person)),
  ),

  removeMember: api.channels.removeMember.handler(async ({ input, context: { hub, me } }) => {
    await hub.store.write((tx) => removeMember(hub, tx, me, input))
    return null
  }),

  folder: api.channels.folder.handler(async ({ input, context: { hub, me } }) => {
    const channel = await channelFor(hub.store.db, me, 'read', input.channel)
    return checkSource(hub, channel, hub.hosts.of(me, input.host).id)
  }),

  markRead: api.channels.markRead.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const { id: channelId } = await channelFor(tx.db, me, 'read', input.channel)
      await markRead(tx, me.id, { channelId, threadId: input.thread ?? null, seq: input.seq })
      return null
    }),
  ),
}
