import { listChannels } from '../records/channels.ts'
import { getTask, openTasks, updateTask } from '../records/tasks.ts'
import type { Tx } from '../store/store.ts'

/** Marks the tasks that are to be brought up to date with a merged one, once they are at rest. */
export async function markUpdatesDue(tx: Tx, { id: after, taskId }: { id: string; taskId: string }): Promise<void> {
  const asking = (await listChannels(tx.db)).filter(({ autoUpdate }) => autoUpdate).map(({ id }) => id)
  if (asking.length === 0) return
  const merged = await getTask(tx.db, taskId)
  for (const { id, channelId, repo, change } of await openTasks(tx.db)) {
    const isBeside = repo === merged.repo && (!change || change.baseBranch === merged.change?.baseBranch)
    if (id !== taskId && isBeside && asking.includes(channelId))
      await updateTask(tx, id, { updateDue: { step: 'merge', after } })
  }
}
