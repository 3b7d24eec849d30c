import type { Hub } from '../hub.ts'
import { updateRun } from '../runs/records.ts'
import { listSessions } from '../sessions/records.ts'
import { findPull, type PullRecord, runsOfPull, savePull } from './records.ts'

/** A clean-up that a host cannot do for this long is left to the storage page. */
const PATIENCE_MS = 7 * 24 * 3_600_000

/** Has each host that worked on an ended pull request tidy up. The record closes once none has more to do. */
export async function cleanUp(hub: Hub, pull: PullRecord): Promise<PullRecord> {
  const { db } = hub.store
  const runs = await runsOfPull(db, pull)
  const sessions = await listSessions(db)
  const removed: string[] = []
  let waiting = false
  for (const [hostId, runId] of new Map(runs.map(({ hostId, id }) => [hostId, id]))) {
    const held = sessions.filter((session) => session.hostId === hostId).map(({ worktree }) => worktree)
    const host = hub.hosts.isConnected(hostId) ? hub.hosts.commands(hostId) : undefined
    const result = await host?.cleanUpPull({ runId, held }).catch(hub.log)
    removed.push(...(result?.removed ?? []))
    waiting ||= result?.waiting ?? true
  }
  return hub.store.write(async (tx) => {
    for (const { id, worktree } of runs) {
      if (worktree && removed.includes(worktree)) await updateRun(tx, id, { worktree: null })
    }
    const now = (await findPull(tx.db, pull.id)) ?? pull
    const isOver = now.changedAt === pull.changedAt && (!waiting || tx.now - pull.changedAt > PATIENCE_MS)
    return isOver ? savePull(tx, { ...now, open: false }) : now
  })
}
