import { type Problem, ProblemError } from '../../protocol/problem.ts'
import type { Hub } from '../core/hub.ts'
import { getPerson } from '../records/people.ts'
import { getRun, type RunRecord, updateRun } from '../records/runs.ts'
import { getTask, type TaskRecord, updateTask } from '../records/tasks.ts'
import { publishNow, withChange } from './publish.ts'

/**
 * Saves what a person has changed in a task's folder on the machine of `run`, either during the takeover `takeoverId`
 * or while the task was idle. It becomes part of the task's change, but not of any run's.
 */
export async function saveHandEdits(hub: Hub, run: RunRecord, takeoverId?: string) {
  const { taskId } = run
  const host = hub.hosts.commands(run.hostId)
  const saved = await host.saveTask({ taskId, takeoverId })
  if (!saved) return { hasEdits: false, notes: [] as Problem[] }
  const { notes, ...publication } = saved
  const change = await host.change({ taskId })
  return hub.store.write(async (tx) => {
    const task = await getTask(tx.db, taskId)
    const hasMoved = change !== null && change.saved !== task.change?.saved
    const hasEdits = hasMoved && publication.state !== 'none'
    if (hasEdits || (hasMoved && task.hostId === run.hostId)) {
      // A task is published through one of its runs, and this one may have been stopped before it began.
      if (!run.publication) await updateRun(tx, run.id, { publication })
      await updateTask(tx, taskId, { ...withChange(task, run, change), problem: publication.problem })
    }
    return { hasEdits, notes }
  })
}

/** What **Publish** does. While a person has the task, its folder may hold work that is half done. */
export async function publishWithHandEdits(hub: Hub, { driver, worktree, state, runId }: TaskRecord): Promise<void> {
  const { db } = hub.store
  if (driver) throw new ProblemError('taskTaken', { name: (await getPerson(db, driver.personId)).name })
  if (worktree && state !== 'working') await saveHandEdits(hub, await getRun(db, runId))
  await publishNow(hub, await getRun(db, runId))
}
