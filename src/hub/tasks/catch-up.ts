import type { Hub } from '../core/hub.ts'
import { getChannel, sourceOf } from '../records/channels.ts'
import { runsOfTask } from '../records/runs.ts'
import { getTask, openTasks, type TaskRecord, updateTask } from '../records/tasks.ts'

/**
 * If a channel's new folder is its old repository at another path, its tasks continue there. Only their host can tell.
 */
export async function followMovedTasks(hub: Hub, picks: (task: TaskRecord) => boolean): Promise<void> {
  const { db, write } = hub.store
  const groups = new Map<string, { channelId: string; hostId: string; taskIds: string[] }>()
  for (const { id, channelId, hostId, repo } of (await openTasks(db)).filter(picks)) {
    if (!hub.hosts.isConnected(hostId) || repo === (await getChannel(db, channelId)).repo) continue
    const key = `${channelId} ${hostId}`
    groups.set(key, { channelId, hostId, taskIds: [...(groups.get(key)?.taskIds ?? []), id] })
  }
  for (const { channelId, hostId, taskIds } of groups.values()) {
    const channel = await getChannel(db, channelId)
    const source = sourceOf(channel, hub.hosts.get(hostId).ownerId)
    // A folder that the host cannot use is for the next mention to report.
    const moved = await hub.hosts
      .commands(hostId)
      .moveTasks({ source, taskIds })
      .catch((): string[] => [])
    await write(async (tx) => {
      for (const id of taskIds.filter((id) => moved.includes(id))) await updateTask(tx, id, { repo: channel.repo })
    })
  }
}

/** A run restarts its check by itself. The result of a check that a person started was lost with the link. */
const dropLostChecks = ({ store }: Hub, hostId: string) =>
  store.write(async (tx) => {
    for (const { id, check, hostId: holder } of await openTasks(tx.db)) {
      if (holder !== hostId || check?.state !== 'running') continue
      if ((await runsOfTask(tx.db, id)).some(({ checking }) => checking)) continue
      await updateTask(tx, id, { check: { ...check, state: 'waiting', problem: { code: 'checkStopped' } } })
    }
  })

/** Asks a host that has connected for what the hub lacks of its tasks. It publishes nothing. */
export async function catchUpTasks(hub: Hub, hostId: string): Promise<void> {
  await dropLostChecks(hub, hostId)
  await followMovedTasks(hub, (task) => task.hostId === hostId)
  for (const { id, change, hostId: holder } of await openTasks(hub.store.db)) {
    if (holder !== hostId || !change || change.stat) continue
    const stat = (await hub.hosts.commands(hostId).change({ taskId: id }).catch(hub.log))?.stat
    await hub.store.write(async (tx) => {
      const { change: now } = await getTask(tx.db, id)
      if (stat && now?.saved === change.saved) await updateTask(tx, id, { change: { ...now, stat } })
    })
  }
}
