import { isOffline } from '../core/hosts.ts'
import type { Hub } from '../core/hub.ts'
import { listOpenSessions } from '../records/open-sessions.ts'
import { runsOfTask, updateRun } from '../records/runs.ts'
import { hasOpenChange, selectTasks, type TaskRecord, updateTask } from '../records/tasks.ts'
import type { Db, Tx } from '../store/store.ts'

/** Removes a worktree from a task and its runs. A host may do that only for worktrees that it gave to its own runs. */
async function dropWorktree(tx: Tx, task: TaskRecord, hostId: string, path: string): Promise<void> {
  const runs = (await runsOfTask(tx.db, task.id)).filter((run) => run.hostId === hostId && run.worktree === path)
  for (const { id } of runs) await updateRun(tx, id, { worktree: null })
  if (runs.length > 0 && task.worktree === path) await updateTask(tx, task.id, { worktree: null })
}

/** Records that a worktree is gone, or with `heir`, that a resident has taken it along to that task. */
export async function forgetWorktree(tx: Tx, hostId: string, path: string, heir?: string): Promise<void> {
  for (const task of await selectTasks(tx.db, (query) => query.where('worktree', '=', path))) {
    if (task.id !== heir) await dropWorktree(tx, task, hostId, path)
  }
}

async function isNeeded(db: Db, worktree: string, ending?: string): Promise<boolean> {
  for (const task of await selectTasks(db, (query) => query.where('worktree', '=', worktree))) {
    const runs = await runsOfTask(db, task.id)
    if (task.driver || hasOpenChange(task) || runs.some(({ id, step }) => id !== ending && step !== 'ended'))
      return true
  }
  return (await listOpenSessions(db)).some((session) => session.worktree === worktree)
}

/**
 * Releases a worktree if its task is done, not counting the run that is `ending`, and no session is in it. The host
 * still keeps a worktree that holds anything which it could not recreate.
 */
export async function releaseWorktree(hub: Hub, hostId: string, worktree: string, ending?: string): Promise<void> {
  if (hub.hosts.isRevoked(hostId) || (await isNeeded(hub.store.db, worktree, ending))) return
  const removed = await hub.hosts
    .commands(hostId)
    .removeWorktree({ worktree })
    .catch((error: unknown) => (isOffline(error) ? Promise.reject(error) : hub.log(error)))
  if (removed) await hub.store.write((tx) => forgetWorktree(tx, hostId, worktree))
}
