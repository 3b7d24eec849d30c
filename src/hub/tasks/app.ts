import type { App } from '../../protocol/app-shapes.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Hub } from '../core/hub.ts'
import { getChannel } from '../records/channels.ts'
import { getTask, selectTasks, type TaskRecord, updateTask } from '../records/tasks.ts'
import type { Tx } from '../store/store.ts'

/** Starts the channel's dev command in a task's folder. The host then reports the app's state. */
export async function startApp(
  { store, hosts }: Hub,
  { id: taskId, channelId, hostId, ownerId, worktree }: TaskRecord,
) {
  const { name, devCommand, devBy, allowedHosts, readFolders, readFoldersBy } = await getChannel(store.db, channelId)
  if (!devCommand) throw new ProblemError('noDevCommand', { channel: name })
  if (!worktree) throw new ProblemError('appHasNoFolder')
  const policy = { hosts: allowedHosts, folders: readFoldersBy === ownerId ? readFolders : [] }
  await hosts
    .commands(hostId)
    .startApp({ taskId, worktree, channel: name, command: devCommand, own: devBy === ownerId, policy })
}

/** The task may have moved to another machine since its app started, so the app records its own machine. */
export async function recordApp(tx: Tx, host: { hostId: string; ownerId: string }, taskId: string, app: App | null) {
  const task = await getTask(tx.db, taskId)
  if ((task.app ?? task).hostId === host.hostId)
    await updateTask(tx, taskId, { app: app ? { ...app, ...host } : undefined })
}

/** A host ends its apps when it connects. */
export async function forgetApps(tx: Tx, hostId: string): Promise<void> {
  for (const { id, app } of await selectTasks(tx.db, (query) => query.where('worktree', 'is not', null))) {
    if (app?.hostId === hostId) await updateTask(tx, id, { app: undefined })
  }
}
