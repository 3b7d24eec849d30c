import { ProblemError } from '../../protocol/problem.ts'
import { api } from '../api.ts'
import type { Hub } from '../hub.ts'
import { newId } from '../store/store.ts'
import { channelFor, findChannel, getChannel, readableChannels, saveChannel } from './channels.ts'

/** The folder as the person's host names it, once the host has found that agents can work there. */
async function checked({ hosts }: Hub, personId: string, path: string | undefined) {
  if (path === undefined) return {}
  return { repo: (await hosts.commands(hosts.of(personId).id).checkFolder({ path })).folder }
}

export const channels = {
  list: api.channels.list.handler(({ context: { hub, me } }) => readableChannels(hub.store.db, me)),

  create: api.channels.create.handler(async ({ input, context: { hub, me } }) => {
    const folder = await checked(hub, me.id, input.repo)
    return hub.store.write(async (tx) => {
      if (await findChannel(tx.db, input.name)) throw new ProblemError('channelNameTaken', { name: input.name })
      const defaults = { topic: '', repo: null, setupCommand: null, keepLocal: false }
      const identity = { id: newId('ch'), ownerId: me.id, memberIds: [me.id], createdAt: tx.now }
      return saveChannel(tx, { ...identity, ...defaults, ...input, ...folder })
    })
  }),

  update: api.channels.update.handler(async ({ input: { channel, ...settings }, context: { hub, me } }) => {
    const { id } = await channelFor(hub.store.db, me, 'manage', channel)
    const folder = await checked(hub, me.id, settings.repo)
    return hub.store.write(async (tx) => saveChannel(tx, { ...(await getChannel(tx.db, id)), ...settings, ...folder }))
  }),
}
