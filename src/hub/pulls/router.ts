import { ProblemError } from '../../protocol/problem.ts'
import { authorize, type PersonPrincipal } from '../access.ts'
import { getAgent } from '../agents/agents.ts'
import { api } from '../api.ts'
import { getChannel } from '../channels/channels.ts'
import type { Hub } from '../hub.ts'
import { postMessage } from '../messages/post.ts'
import { runFor, toRun } from '../runs/records.ts'
import { mentionOf } from './comments.ts'
import { handOver, threadOf } from './hand-over.ts'
import { look } from './look.ts'
import { trackPull } from './records.ts'
import { detailsOf } from './report.ts'

async function pullFor({ store }: Hub, me: PersonPrincipal, id: string) {
  await runFor(store.db, me, 'read', id)
  return store.write((tx) => trackPull(tx, id))
}

/** A merge uses the sign-in of the run's host. */
async function ownHost(hub: Hub, me: PersonPrincipal, id: string) {
  const run = await runFor(hub.store.db, me, 'post', id)
  authorize(me, { to: 'control', ownerId: run.ownerId })
  if (!run.publication?.pullRequest) throw new ProblemError('runWithoutPull')
  return hub.hosts.commands(run.hostId)
}

const refresh = async (hub: Hub, me: PersonPrincipal, id: string) =>
  detailsOf((await look(hub, await pullFor(hub, me, id))).pull)

export const pulls = {
  get: api.pulls.get.handler(async ({ input, context: { hub, me } }) => detailsOf(await pullFor(hub, me, input.id))),

  refresh: api.pulls.refresh.handler(({ input, context: { hub, me } }) => refresh(hub, me, input.id)),

  handOver: api.pulls.handOver.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const run = await runFor(tx.db, me, 'read', input.id)
      return toRun(await handOver(hub, tx, me, run, await trackPull(tx, run.id), input.items))
    }),
  ),

  comment: api.pulls.comment.handler(async ({ input: { id, comments, key }, context: { hub, me } }) => {
    const { db } = hub.store
    const run = await runFor(db, me, 'post', id)
    const channel = await getChannel(db, run.channelId)
    const { handle } = await getAgent(db, channel, run.handle)
    const place = { channel: channel.id, thread: (await threadOf(db, run)).threadId }
    const { message, runs } = await postMessage(hub, me, {
      ...place,
      key,
      text: mentionOf(handle, comments),
      attachments: [],
    })
    return { message, runs }
  }),

  mergeMethods: api.pulls.mergeMethods.handler(async ({ input, context: { hub, me } }) =>
    (await ownHost(hub, me, input.id)).mergeMethods({ runId: input.id }),
  ),

  merge: api.pulls.merge.handler(async ({ input: { id, ...order }, context: { hub, me } }) => {
    await (await ownHost(hub, me, id)).merge({ runId: id, ...order })
    return refresh(hub, me, id)
  }),
}
