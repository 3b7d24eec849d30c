import { ProblemError } from '../../protocol/problem.ts'
import { authorize, type PersonPrincipal } from '../access.ts'
import { api } from '../api.ts'
import { channelFor, readableChannels } from '../channels/channels.ts'
import { getPerson } from '../people/people.ts'
import type { Db } from '../store/store.ts'
import { push, recordPublication } from './publish.ts'
import { getRun, openRuns, selectRuns, toRun } from './records.ts'
import { stopRun } from './stop.ts'
import { runWhen } from './wait.ts'

async function runFor(db: Db, me: PersonPrincipal, to: 'read' | 'post', id: string) {
  const run = await getRun(db, id)
  await channelFor(db, me, to, run.channelId)
  return run
}

export const runs = {
  list: api.runs.list.handler(async ({ input, context: { hub, me } }) => {
    const { db } = hub.store
    const channels = input.channel ? [await channelFor(db, me, 'read', input.channel)] : await readableChannels(db, me)
    const ids = channels.map(({ id }) => id)
    return (await selectRuns(db, (query) => query.where('channelId', 'in', ids))).map(toRun)
  }),

  wait: api.runs.wait.handler(async ({ input, signal, context: { hub, me } }) => {
    await runFor(hub.store.db, me, 'read', input.id)
    return toRun(await runWhen(hub, input.id, ({ step }) => step === 'ended', { signal }))
  }),

  stop: api.runs.stop.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const { id, handle } = await runFor(tx.db, me, 'post', input.id)
      const { name } = await getPerson(tx.db, me.id)
      return toRun(await stopRun(hub, tx, id, { code: 'stoppedBy', params: { name, handle } }))
    }),
  ),

  publish: api.runs.publish.handler(async ({ input, context: { hub, me } }) => {
    const run = await runFor(hub.store.db, me, 'read', input.id)
    authorize(me, { to: 'control', ownerId: run.ownerId })
    if ((await openRuns(hub.store.db)).some(({ taskId }) => taskId === run.taskId)) throw new ProblemError('branchBusy')
    if (!run.publication || run.publication.state === 'none') throw new ProblemError('nothingToPublish')
    const publication = await push(hub, run, run.publication)
    return toRun(await hub.store.write((tx) => recordPublication(tx, run.id, publication)))
  }),

  diff: api.runs.diff.handler(async ({ input, context: { hub, me } }) => {
    const { id, hostId, base } = await runFor(hub.store.db, me, 'read', input.id)
    return base ? hub.hosts.commands(hostId).diff({ runId: id }) : { patch: '', truncated: false }
  }),
}
