import { ProblemError } from '../../protocol/problem.ts'
import { authorize, type PersonPrincipal } from '../access.ts'
import { isOffline } from '../core/hosts.ts'
import type { Hub } from '../core/hub.ts'
import { dismissFailure } from '../desk/mirror.ts'
import { cleanUp } from '../pulls/clean-up.ts'
import { look } from '../pulls/look.ts'
import { hasEnded } from '../pulls/pace.ts'
import { channelFor } from '../records/channels.ts'
import { listOpenSessions } from '../records/open-sessions.ts'
import { getPerson } from '../records/people.ts'
import { findPull, pullId } from '../records/pulls.ts'
import { closeRequest, listRequests } from '../records/requests.ts'
import { getRun, runsOfTask } from '../records/runs.ts'
import { getTask, type TaskRecord, updateTask } from '../records/tasks.ts'
import { stopRun } from '../runs/stop.ts'
import { runWhen } from '../runs/wait.ts'
import { closeSession } from '../sessions/close.ts'
import type { Tx } from '../store/store.ts'
import { saveHandEdits } from '../tasks/hand-edits.ts'
import { declinePush } from '../tasks/publish.ts'
import { releaseWorktree } from '../tasks/worktrees.ts'

/** Stops the task's open runs, and gives them. */
async function stopRuns(hub: Hub, tx: Tx, me: PersonPrincipal, id: string, confirmed: boolean) {
  const { driver } = await getTask(tx.db, id)
  if (driver) throw new ProblemError('taskTaken', { name: (await getPerson(tx.db, driver.personId)).name })
  const open = (await runsOfTask(tx.db, id)).filter(({ step }) => step !== 'ended')
  if (open.length > 0 && !confirmed) throw new ProblemError('confirmStop', { runs: open.length })
  const { name } = await getPerson(tx.db, me.id)
  // Newest first, so that ending one does not let a queued one start.
  for (const { id, handle, hostId, step } of open.toReversed()) {
    if (step !== 'queued' && !hub.hosts.isRevoked(hostId)) hub.hosts.commands(hostId)
    await stopRun(hub, tx, id, { code: 'stoppedBy', params: { name, handle } })
  }
  return open
}

/** Ends what still runs in the task's folder, and saves what is there. */
async function leaveFolder(hub: Hub, { id, runId, worktree, app }: TaskRecord): Promise<void> {
  const { db } = hub.store
  if (app && hub.hosts.isConnected(app.hostId)) await hub.hosts.commands(app.hostId).stopApp({ taskId: id })
  if (!worktree) return
  for (const session of await listOpenSessions(db))
    if (session.worktree === worktree) await closeSession(hub, session, { keep: worktree })
  // If the edits cannot be saved, the worktree is kept.
  await saveHandEdits(hub, await getRun(db, runId)).catch((error: unknown) =>
    isOffline(error) ? Promise.reject(error) : hub.log(error),
  )
}

/** If the task only continued an existing pull request, that one is left open. */
async function closePull(hub: Hub, { id: taskId, hostId, change, start }: TaskRecord): Promise<void> {
  if (!change?.pullRequest || start?.from) return
  await hub.hosts.commands(hostId).closePull({ taskId, number: change.pullRequest.number })
  const known = await findPull(hub.store.db, pullId(taskId, change.pullRequest))
  const seen = known && (await look(hub, known)).pull
  if (seen && hasEnded(seen)) await cleanUp(hub, seen)
}

async function clearDesk(hub: Hub, tx: Tx, taskId: string): Promise<void> {
  const runs = await runsOfTask(tx.db, taskId)
  for (const request of await listRequests(tx.db)) {
    const run = runs.find(({ id }) => id === request.runId)
    if (run?.step !== 'ended') continue
    if (request.kind === 'push') await declinePush(hub, tx, run)
    else await (request.kind === 'failure' ? dismissFailure : closeRequest)(tx, request)
  }
}

/** Ends a task without a merge. Work that is not pushed stays on its branch, and what is not saved keeps its worktree. */
export async function endTask(hub: Hub, me: PersonPrincipal, id: string, confirmed: boolean): Promise<TaskRecord> {
  const { db, write } = hub.store
  // A run that was too far along to stop may wake another as it ends.
  for (;;) {
    const open = await write((tx) => stopRuns(hub, tx, me, id, confirmed))
    if (open.length === 0) break
    await Promise.all(open.map((run) => runWhen(hub, run.id, ({ step }) => step === 'ended')))
  }
  if (!hub.hosts.isRevoked((await getTask(db, id)).hostId)) {
    await leaveFolder(hub, await getTask(db, id))
    await closePull(hub, await getTask(db, id))
  }
  const task = await write(async (tx) => {
    await clearDesk(hub, tx, id)
    return updateTask(tx, id, { closed: true })
  })
  if (task.worktree) await releaseWorktree(hub, task.hostId, task.worktree)
  return getTask(db, id)
}

/** Its owner ends a task. Nobody can act for a revoked machine, so then whoever manages the channel can. */
export async function closeTask(hub: Hub, me: PersonPrincipal, id: string, confirmed: boolean): Promise<TaskRecord> {
  const { db } = hub.store
  const { channelId, ownerId, hostId } = await getTask(db, id)
  await channelFor(db, me, 'read', channelId)
  if (hub.hosts.isRevoked(hostId) && ownerId !== me.id) await channelFor(db, me, 'manage', channelId)
  else authorize(me, { to: 'control', ownerId })
  return endTask(hub, me, id, confirmed)
}
