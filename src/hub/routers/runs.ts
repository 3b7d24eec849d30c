import { ProblemError } from '../../protocol/problem.ts'
import { authorize, may } from '../access.ts'
import { findSeat } from '../records/agents.ts'
import { channelFor, channelsFor } from '../records/channels.ts'
import { getRun, newestRuns, runFor, toRun } from '../records/runs.ts'
import { getTask } from '../records/tasks.ts'
import { readTranscript } from '../records/transcripts.ts'
import { withoutInstructions } from '../runs/brief.ts'
import { findPrompt } from '../runs/prompt.ts'
import { retryRun } from '../runs/retry.ts'
import { stopFor } from '../runs/stop.ts'
import { handOver, waitForReset } from '../runs/usage-limit.ts'
import { runWhen } from '../runs/wait.ts'
import { mapPaced, readBackwards } from '../store/pace.ts'
import { publishWithHandEdits } from '../tasks/hand-edits.ts'
import { publishNow } from '../tasks/publish.ts'
import { act } from '../tools/proposals.ts'
import { api } from './api.ts'

export const runs = {
  list: api.runs.list.handler(async ({ input, context: { hub, me } }) => {
    const { db } = hub.store
    const ids = (await channelsFor(db, me, input.channel)).map(({ id }) => id)
    const found = await readBackwards(input.limit, (count, before) =>
      newestRuns(db, count, (query) => query.where('channelId', 'in', ids).where('seq', '<', before)),
    )
    return mapPaced(found, (run) => hub.feed.typing.addTo(toRun(run)))
  }),

  wait: api.runs.wait.handler(async ({ input, signal, context: { hub, me } }) => {
    await runFor(hub.store.db, me, 'read', input.id)
    await runWhen(hub, input.id, ({ step }) => step === 'ended', { signal })
    // The caller may have left the channel meanwhile.
    return toRun(await runFor(hub.store.db, me, 'read', input.id))
  }),

  get: api.runs.get.handler(async ({ input, context: { hub, me } }) =>
    hub.feed.typing.addTo(toRun(await runFor(hub.store.db, me, 'read', input.id))),
  ),

  transcript: api.runs.transcript.handler(async ({ input: { id, ...range }, context: { hub, me } }) => {
    const run = await runFor(hub.store.db, me, 'read', id)
    const withOutput = may(me, { to: 'inspect', ownerId: run.ownerId, seat: await findSeat(hub.store.db, run) })
    return readTranscript(hub.store.db, id, { ...range, withOutput })
  }),

  given: api.runs.given.handler(async ({ input, context: { hub, me } }) => {
    const { id, ownerId } = await runFor(hub.store.db, me, 'read', input.id)
    const given = await findPrompt(hub.store.db, id)
    if (!given) return null
    return may(me, { to: 'control', ownerId }) ? given : { ...given, brief: withoutInstructions(given.brief) }
  }),

  stop: api.runs.stop.handler(({ input, context: { hub, me } }) => stopFor(hub, me, input.id, 'stop').then(toRun)),

  interrupt: api.runs.interrupt.handler(({ input, context: { hub, me } }) =>
    stopFor(hub, me, input.id, 'interrupt').then(toRun),
  ),

  retry: api.runs.retry.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const run = await getRun(tx.db, input.id)
      return toRun(await retryRun(hub, tx, await channelFor(tx.db, me, 'post', run.channelId), run, me.id))
    }),
  ),

  waitForReset: api.runs.waitForReset.handler(({ input, context: { hub, me } }) =>
    hub.store.write((tx) => waitForReset(tx, me, input.id, input.wait)).then(toRun),
  ),

  handOver: api.runs.handOver.handler(({ input, context: { hub, me } }) =>
    hub.store.write((tx) => handOver(hub, tx, me, input.id, input.handle)).then(toRun),
  ),

  act: api.runs.act.handler(async ({ input, context: { hub, me } }) =>
    toRun(await act(hub, me, await runFor(hub.store.db, me, 'post', input.id), input.proposal)),
  ),

  publish: api.runs.publish.handler(async ({ input, context: { hub, me } }) => {
    const run = await runFor(hub.store.db, me, 'read', input.id)
    authorize(me, { to: 'control', ownerId: run.ownerId })
    if (!run.publication || run.publication.state === 'none') throw new ProblemError('nothingToPublish')
    // All the task's work on that host goes together, so the result belongs to the last run that added to it.
    const task = await getTask(hub.store.db, run.taskId)
    await (task.hostId === run.hostId ? publishWithHandEdits(hub, task) : publishNow(hub, run))
    return toRun(await getRun(hub.store.db, run.id))
  }),

  diff: api.runs.diff.handler(async ({ input, context: { hub, me } }) => {
    const { id, hostId, base } = await runFor(hub.store.db, me, 'read', input.id)
    return base ? hub.hosts.commands(hostId).diff({ runId: id }) : { patch: '', truncated: false }
  }),
}
