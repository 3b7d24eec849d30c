import { isOffline } from '../hosts/hosts.ts'
import type { Hub } from '../hub.ts'
import { runsOfTask, updateRun } from '../runs/records.ts'
import type { Tx } from '../store/store.ts'
import { selectTasks, type TaskRecord, updateTask } from './records.ts'

/** Takes a worktree off a task and its runs. A host speaks only for the worktrees that it gave to its own runs. */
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

/** For a task that is done. The host keeps a worktree that holds anything which it could not make again. */
export async function releaseWorktree(hub: Hub, hostId: string, worktree: string): Promise<void> {
  if (hub.hosts.isRevoked(hostId)) return
  const removed = await hub.hosts
    .commands(hostId)
    .removeWorktree({ worktree })
    .catch((error: unknown) => (isOffline(error) ? Promise.reject(error) : hub.log(error)))
  if (removed) await hub.store.write((tx) => forgetWorktree(tx, hostId, worktree))
}
