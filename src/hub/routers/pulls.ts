import { ProblemError } from '../../protocol/problem.ts'
import { authorize, type PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { postMessage } from '../messages/post.ts'
import { mentionOf } from '../pulls/comments.ts'
import { handOver, threadOf } from '../pulls/hand-over.ts'
import { look } from '../pulls/look.ts'
import { resolveConflicts } from '../pulls/resolve.ts'
import { getAgent } from '../records/agents.ts'
import { getChannel } from '../records/channels.ts'
import { detailsOf, findPull, pullId, savePull, withPush } from '../records/pulls.ts'
import { runFor, runsOfTask, toRun } from '../records/runs.ts'
import { getTask } from '../records/tasks.ts'
import type { Db, Tx } from '../store/store.ts'
import { trackPull } from '../tasks/track-pull.ts'
import { api } from './api.ts'

/** The run that an id stands for: itself, or the one that last added to that task. */
async function runOf(db: Db, me: PersonPrincipal, to: 'read' | 'post', id: string) {
  const task = id.startsWith('task_') ? await getTask(db, id) : undefined
  const run = await runFor(db, me, to, task?.runId ?? id)
  return { run, task }
}

async function pullIn(hub: Hub, tx: Tx, me: PersonPrincipal, id: string) {
  const { run, task } = await runOf(tx.db, me, 'read', id)
  const pullRequest = (task ? task.change : run.publication)?.pullRequest
  if (!pullRequest) throw new ProblemError(task ? 'taskWithoutPull' : 'runWithoutPull')
  const known = await findPull(tx.db, pullId(run.taskId, pullRequest))
  return { run, pull: known ?? (await trackPull(hub, tx, run.id, pullRequest)) }
}

const pullFor = async (hub: Hub, me: PersonPrincipal, id: string) =>
  (await hub.store.write((tx) => pullIn(hub, tx, me, id))).pull

/** A merge uses the sign-in of the run's host. */
async function onOwnHost(hub: Hub, me: PersonPrincipal, id: string) {
  const { run } = await runOf(hub.store.db, me, 'post', id)
  authorize(me, { to: 'control', ownerId: run.ownerId })
  const { taskId, number } = await pullFor(hub, me, id)
  return { host: hub.hosts.commands(run.hostId), pull: { taskId, number } }
}

/** The machine that gave the diff of a task or a run. */
async function diffHost(hub: Hub, me: PersonPrincipal, id: string) {
  const { run, task } = await runOf(hub.store.db, me, 'read', id)
  const working = task && (await runsOfTask(hub.store.db, task.id)).find(({ step }) => step === 'working')
  return { host: hub.hosts.commands(working?.hostId ?? task?.driver?.hostId ?? run.hostId), taskId: run.taskId }
}

const refresh = async (hub: Hub, me: PersonPrincipal, id: string) =>
  detailsOf((await look(hub, await pullFor(hub, me, id))).pull)

export const pulls = {
  get: api.pulls.get.handler(async ({ input, context: { hub, me } }) => detailsOf(await pullFor(hub, me, input.id))),

  refresh: api.pulls.refresh.handler(({ input, context: { hub, me } }) => refresh(hub, me, input.id)),

  handOver: api.pulls.handOver.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const { run, pull } = await pullIn(hub, tx, me, input.id)
      return toRun(await handOver(hub, tx, me, run, pull, input.items))
    }),
  ),

  comment: api.pulls.comment.handler(async ({ input: { id, comments, key }, context: { hub, me } }) => {
    const { db } = hub.store
    const { run } = await runOf(db, me, 'post', id)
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

  ready: api.pulls.ready.handler(async ({ input: { id }, context: { hub, me } }) => {
    const { host, pull } = await onOwnHost(hub, me, id)
    await host.markReady(pull)
    return refresh(hub, me, id)
  }),

  resolve: api.pulls.resolve.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const { run, pull } = await pullIn(hub, tx, me, input.id)
      return toRun(await resolveConflicts(hub, tx, me, run, pull))
    }),
  ),

  update: api.pulls.update.handler(async ({ input: { id }, context: { hub, me } }) => {
    const { host, pull } = await onOwnHost(hub, me, id)
    const { commit } = await host.updateBranch(pull)
    await hub.store.write(async (tx) => savePull(tx, withPush((await pullIn(hub, tx, me, id)).pull, commit, tx.now)))
    const details = await refresh(hub, me, id)
    hub.followPull(await pullFor(hub, me, id))
    return details
  }),

  cancelMerge: api.pulls.cancelMerge.handler(async ({ input: { id }, context: { hub, me } }) => {
    const { host, pull } = await onOwnHost(hub, me, id)
    await host.cancelMerge(pull)
    return refresh(hub, me, id)
  }),

  diffFile: api.pulls.diffFile.handler(async ({ input: { id, ...part }, context: { hub, me } }) => {
    const { host, taskId } = await diffHost(hub, me, id)
    return host.diffFile({ taskId, ...part })
  }),

  diffSince: api.pulls.diffSince.handler(async ({ input: { id, ...ranges }, context: { hub, me } }) => {
    const { host, taskId } = await diffHost(hub, me, id)
    return host.diffSince({ taskId, ...ranges })
  }),

  mergeMethods: api.pulls.mergeMethods.handler(async ({ input, context: { hub, me } }) => {
    const { host, pull } = await onOwnHost(hub, me, input.id)
    return host.mergeMethods(pull)
  }),

  merge: api.pulls.merge.handler(async ({ input: { id, ...order }, context: { hub, me } }) => {
    const { host, pull } = await onOwnHost(hub, me, id)
    await host.merge({ ...pull, ...order })
    return refresh(hub, me, id)
  }),
}
