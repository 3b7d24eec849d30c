import type { Hub } from '../core/hub.ts'
import { listOpenSessions } from '../records/open-sessions.ts'
import { findPull, type PullRecord, runsOfPull, savePull } from '../records/pulls.ts'
import { retargetDependents } from '../tasks/branch.ts'
import { forgetWorktree } from '../tasks/worktrees.ts'

/** If a host cannot clean up for this long, Thorp gives up, and the person can do it from the Storage page. */
const PATIENCE_MS = 7 * 24 * 3_600_000

/** Has each host that worked on an ended pull request tidy up. The record closes once none has more to do. */
export async function cleanUp(hub: Hub, pull: PullRecord): Promise<PullRecord> {
  const { db } = hub.store
  const { taskId, number } = pull
  const sessions = await listOpenSessions(db)
  let waiting = !(await retargetDependents(hub, taskId))
  for (const hostId of new Set((await runsOfPull(db, pull)).map(({ hostId }) => hostId))) {
    const held = sessions.filter((session) => session.hostId === hostId).map(({ worktree }) => worktree)
    const host = hub.hosts.isConnected(hostId) ? hub.hosts.commands(hostId) : undefined
    const result = await host?.cleanUpPull({ taskId, number, held }).catch(hub.log)
    for (const path of result?.removed ?? []) await hub.store.write((tx) => forgetWorktree(tx, hostId, path))
    waiting ||= result?.waiting ?? true
  }
  return hub.store.write(async (tx) => {
    const now = (await findPull(tx.db, pull.id)) ?? pull
    const isOver = now.changedAt === pull.changedAt && (!waiting || tx.now - pull.changedAt > PATIENCE_MS)
    return isOver ? savePull(tx, { ...now, open: false }) : now
  })
}
