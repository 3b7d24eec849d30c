import { ProblemError } from '../../protocol/problem.ts'
import type { Hub } from '../core/hub.ts'
import { getChannel } from '../records/channels.ts'
import { listRequests, saveRequest } from '../records/requests.ts'
import { runsOfTask, updateRun } from '../records/runs.ts'
import { getTask, openTasks, type TaskRecord, updateTask } from '../records/tasks.ts'

/** Gives a task's branch another name, wherever the hub shows it. */
export async function renameBranch(hub: Hub, task: TaskRecord, branch: string): Promise<TaskRecord> {
  const { id: taskId, hostId } = task
  const before = task.change?.branch
  if (task.driver || (await runsOfTask(hub.store.db, taskId)).some(({ step }) => step !== 'ended'))
    throw new ProblemError('branchBusy')
  if (!before) throw new ProblemError('nothingToPublish')
  const change = await hub.hosts.commands(hostId).renameBranch({ taskId, branch })
  return hub.store.write(async (tx) => {
    const runs = (await runsOfTask(tx.db, taskId)).filter((run) => run.branch === before)
    for (const { id, publication } of runs)
      await updateRun(tx, id, { branch, publication: publication && { ...publication, branch } })
    for (const request of await listRequests(tx.db)) {
      if (request.kind === 'push' && runs.some(({ id }) => id === request.runId))
        await saveRequest(tx, { ...request, branch, summary: `git push ${branch}` })
    }
    return updateTask(tx, taskId, { change })
  })
}

/**
 * Retargets the tasks that are stacked on a merged task's branch to that task's base. False while any is still to be
 * retargeted.
 */
export async function retargetDependents(hub: Hub, taskId: string): Promise<boolean> {
  const { db, write } = hub.store
  const { change: merged, repo, start, pull } = await getTask(db, taskId)
  // A branch that Thorp did not make may live on after its merge.
  if (!merged || pull?.state !== 'merged' || start?.from) return true
  const [from, to] = [merged.branch, merged.baseBranch]
  let isDone = true
  for (const task of await openTasks(db)) {
    const base = task.change?.baseBranch ?? task.start?.base
    if (task.repo !== repo || base !== from || (await getChannel(db, task.channelId)).base === from) continue
    const host = hub.hosts.isConnected(task.hostId) ? hub.hosts.commands(task.hostId) : undefined
    const change = await host?.retarget({ taskId: task.id, from, to }).catch(hub.log)
    if (change === undefined) isDone = false
    else
      await write(async (tx) => {
        const now = await getTask(tx.db, task.id)
        await updateTask(tx, task.id, {
          start: { ...now.start, base: to },
          change: now.change && { ...now.change, baseBranch: to },
        })
      })
  }
  return isDone
}
