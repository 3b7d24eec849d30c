import { ProblemError } from '../../protocol/problem.ts'
import { authorize, type PersonPrincipal } from '../access.ts'
import { adopt, previewAdoption } from '../actions/adopt.ts'
import { closeTask } from '../actions/close-task.ts'
import { collisionsIn } from '../live/snapshot.ts'
import { channelFor, channelsFor } from '../records/channels.ts'
import { messagesInThreads, messagesOfRuns } from '../records/messages.ts'
import { runsOfTask, toRun } from '../records/runs.ts'
import { findSession, toBuddy } from '../records/sessions.ts'
import { getTask, newestTasks, type TaskRecord, toTask, updateTask } from '../records/tasks.ts'
import { checkNow } from '../runs/check.ts'
import { mapPaced, readBackwards } from '../store/pace.ts'
import type { Db } from '../store/store.ts'
import { handBack } from '../takeovers/hand-back.ts'
import { takeOver } from '../takeovers/take.ts'
import { startApp } from '../tasks/app.ts'
import { renameBranch } from '../tasks/branch.ts'
import { publishWithHandEdits } from '../tasks/hand-edits.ts'
import { api } from './api.ts'

async function taskFor(db: Db, me: PersonPrincipal, id: string): Promise<TaskRecord> {
  const task = await getTask(db, id)
  await channelFor(db, me, 'read', task.channelId)
  return task
}

/** The machine that runs a task's app, or would, if that is the caller's. */
async function appHostFor(db: Db, me: PersonPrincipal, id: string): Promise<string> {
  const task = await taskFor(db, me, id)
  const { hostId, ownerId } = task.app ?? task
  authorize(me, { to: 'control', ownerId })
  return hostId
}

export const tasks = {
  list: api.tasks.list.handler(async ({ input, context: { hub, me } }) => {
    const { db } = hub.store
    const ids = (await channelsFor(db, me, input.channel)).map(({ id }) => id)
    const found = await readBackwards(input.limit, (count, before) =>
      newestTasks(db, count, (query) => query.where('channelId', 'in', ids).where('seq', '<', before)),
    )
    return mapPaced(found, toTask)
  }),

  get: api.tasks.get.handler(async ({ input, context: { hub, me } }) =>
    toTask(await taskFor(hub.store.db, me, input.id)),
  ),

  collisions: api.tasks.collisions.handler(async ({ context: { hub, me } }) => {
    await hub.collisions.refresh()
    return collisionsIn(hub, await channelsFor(hub.store.db, me))
  }),

  conversation: api.tasks.conversation.handler(async ({ input, context: { hub, me } }) => {
    const { db } = hub.store
    const task = await taskFor(db, me, input.id)
    const runs = await runsOfTask(db, task.id)
    const own = await messagesOfRuns(db, runs)
    const roots = new Set(own.map(({ id, threadId }) => threadId ?? id))
    // A mention of two agents begins two tasks in one thread, and neither shows the other's posts.
    const others = (await messagesInThreads(db, [...roots])).filter(
      ({ id, runId }) => runId === null && !own.some((message) => message.id === id),
    )
    const messages = [...own, ...others].sort((a, b) => a.seq - b.seq)
    return { task: toTask(task), runs: runs.map(toRun), messages }
  }),

  diff: api.tasks.diff.handler(async ({ input, context: { hub, me } }) => {
    const { id, hostId, change, worktree, driver } = await taskFor(hub.store.db, me, input.id)
    const working = (await runsOfTask(hub.store.db, id)).find(({ step }) => step === 'working')
    if (!change && !worktree) return { patch: '', truncated: false }
    return hub.hosts.commands(working?.hostId ?? driver?.hostId ?? hostId).diffTask({ taskId: id })
  }),

  take: api.tasks.take.handler(async ({ input, context: { hub, me } }) => {
    const { task, folder, sessionId } = await takeOver(hub, me, input)
    const session = sessionId && (await findSession(hub.store.db, sessionId))
    return { task: toTask(task), folder, session: session ? toBuddy(session) : null }
  }),

  handBack: api.tasks.handBack.handler(async ({ input, context: { hub, me } }) => {
    const { db } = hub.store
    const { id, channelId, driver } = await taskFor(db, me, input.id)
    // Whoever manages the channel can free a task that somebody has forgotten.
    if (driver && driver.personId !== me.id) await channelFor(db, me, 'manage', channelId)
    if (driver) await handBack(hub, id)
    return toTask(await getTask(db, id))
  }),

  adoption: api.tasks.adoption.handler(({ input, context: { hub, me } }) => previewAdoption(hub, me, input)),

  adopt: api.tasks.adopt.handler(async ({ input, context: { hub, me } }) => toTask(await adopt(hub, me, input))),

  check: api.tasks.check.handler(async ({ input, context: { hub, me } }) => {
    const task = await taskFor(hub.store.db, me, input.id)
    authorize(me, { to: 'control', ownerId: task.ownerId })
    await checkNow(hub, task)
    return toTask(await getTask(hub.store.db, task.id))
  }),

  runApp: api.tasks.runApp.handler(async ({ input, context: { hub, me } }) => {
    const task = await taskFor(hub.store.db, me, input.id)
    authorize(me, { to: 'control', ownerId: task.ownerId })
    await startApp(hub, task)
    return toTask(await getTask(hub.store.db, task.id))
  }),

  stopApp: api.tasks.stopApp.handler(async ({ input: { id }, context: { hub, me } }) => {
    await hub.hosts.commands(await appHostFor(hub.store.db, me, id)).stopApp({ taskId: id })
    return toTask(await getTask(hub.store.db, id))
  }),

  appLog: api.tasks.appLog.handler(async ({ input: { id }, context: { hub, me } }) => ({
    log: await hub.hosts.commands(await appHostFor(hub.store.db, me, id)).appLog({ taskId: id }),
  })),

  close: api.tasks.close.handler(async ({ input, context: { hub, me } }) =>
    toTask(await closeTask(hub, me, input.id, input.stopRuns)),
  ),

  withdraw: api.tasks.withdraw.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const { id, grants } = await taskFor(tx.db, me, input.id)
      const grant = grants.find((grant) => grant.id === input.grant)
      if (!grant) throw new ProblemError('noSuchGrant', { id: input.grant })
      authorize(me, { to: 'control', ownerId: grant.ownerId })
      return toTask(await updateTask(tx, id, { grants: grants.filter((other) => other !== grant) }))
    }),
  ),

  rename: api.tasks.rename.handler(async ({ input, context: { hub, me } }) => {
    const task = await taskFor(hub.store.db, me, input.id)
    authorize(me, { to: 'control', ownerId: task.ownerId })
    return toTask(await renameBranch(hub, task, input.branch))
  }),

  publish: api.tasks.publish.handler(async ({ input, context: { hub, me } }) => {
    const task = await taskFor(hub.store.db, me, input.id)
    authorize(me, { to: 'control', ownerId: task.ownerId })
    await publishWithHandEdits(hub, task)
    return toTask(await getTask(hub.store.db, task.id))
  }),
}
