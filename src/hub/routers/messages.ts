import { checkChoice } from '../agents/choices.ts'
import { deleteMessage, editMessage } from '../messages/change.ts'
import { offersFor } from '../messages/offers.ts'
import { postMessage } from '../messages/post.ts'
import { react } from '../messages/react.ts'
import { wakeLate } from '../messages/wake.ts'
import { channelFor } from '../records/channels.ts'
import { getMessage, getThreadRoot, listMessages } from '../records/messages.ts'
import { runsOfMessages, toRun } from '../records/runs.ts'
import { tasksOfRuns, toTask } from '../records/tasks.ts'
import { api } from './api.ts'

export const messages = {
  post: api.messages.post.handler(async ({ input, context: { hub, me } }) => {
    hub.rates.count('posts', me.id, input.text)
    return postMessage(hub, me, { ...input, choice: await checkChoice(hub, me, input) })
  }),

  get: api.messages.get.handler(async ({ input, context: { hub, me } }) => {
    const message = await getMessage(hub.store.db, null, input.id)
    await channelFor(hub.store.db, me, 'read', message.channelId)
    return message
  }),

  edit: api.messages.edit.handler(({ input, context: { hub, me } }) => {
    hub.rates.count('posts', me.id, input.text)
    return hub.store.write((tx) => editMessage(tx, me, input.id, input.text))
  }),

  offers: api.messages.offers.handler(async ({ input, context: { hub, me } }) => {
    const message = await getMessage(hub.store.db, null, input.id)
    await channelFor(hub.store.db, me, 'read', message.channelId)
    return offersFor(hub.store.db, message)
  }),

  wake: api.messages.wake.handler(async ({ input, context: { hub, me } }) =>
    toRun(await hub.store.write((tx) => wakeLate(hub, tx, me, input))),
  ),

  react: api.messages.react.handler(({ input, context: { hub, me } }) => {
    hub.rates.count('posts', me.id, input.emoji)
    return hub.store.write((tx) => react(tx, me, input))
  }),

  delete: api.messages.delete.handler(({ input, context: { hub, me } }) =>
    hub.store.write((tx) => deleteMessage(hub, tx, me, input.id)),
  ),

  list: api.messages.list.handler(async ({ input: { channel, thread, flat, ...range }, context: { hub, me } }) => {
    const { db } = hub.store
    const { id: channelId } = await channelFor(db, me, 'read', channel)
    const root = thread ? await getThreadRoot(db, channelId, thread) : undefined
    const page = await listMessages(db, {
      channelId,
      scope: root ? { root } : flat ? 'all' : 'channel',
      withDeleted: !flat,
      ...range,
    })
    const runs = await runsOfMessages(db, page.messages)
    return { ...page, runs: runs.map(toRun), tasks: (await tasksOfRuns(db, runs)).map(toTask) }
  }),
}
