import { toProblem } from '../../protocol/problem.ts'
import type { Cleaning, DiskWorktree, Storage, StoredWorktree } from '../../protocol/storage.ts'
import { may, type PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { listOpenSessions } from '../records/open-sessions.ts'
import { openRuns, runsById } from '../records/runs.ts'
import { selectSessions } from '../records/sessions.ts'
import { selectTasks } from '../records/tasks.ts'
import type { Db } from '../store/store.ts'
import { forgetWorktree } from '../tasks/worktrees.ts'

/** Returns a predicate for whether a run, a session, a person or an app is using one of a host's worktrees. */
async function inUseOn(db: Db, hostId: string) {
  const here = (item: { hostId: string }) => item.hostId === hostId
  const runs = (await openRuns(db)).filter(here)
  const sessions = (await listOpenSessions(db)).filter(here)
  const buddies = (await selectSessions(db, (query) => query.where('endedAt', 'is', null))).filter(here)
  const tasks = (await selectTasks(db, (query) => query.where('worktree', 'is not', null))).filter(
    ({ driver, app }) => (driver && here(driver)) || (app && app.state !== 'exited' && here(app)),
  )
  const folders = [
    ...[...runs, ...sessions, ...tasks].map(({ worktree }) => worktree),
    ...buddies.map(({ cwd }) => cwd),
  ]
  return ({ path, runId }: Pick<DiskWorktree, 'path' | 'runId'>) =>
    runs.some(({ id }) => id === runId) || folders.some((folder) => `${folder}/`.startsWith(`${path}/`))
}

async function storageOn(hub: Hub, hostId: string): Promise<Storage> {
  const { worktrees, branches } = await hub.hosts.commands(hostId).listStorage()
  const { db } = hub.store
  const isInUse = await inUseOn(db, hostId)
  const runs = await runsById(
    db,
    worktrees.flatMap(({ runId }) => runId ?? []),
  )
  return {
    worktrees: worktrees.map((worktree) => {
      const run = runs.find(({ id, hostId: host }) => id === worktree.runId && host === hostId)
      return {
        ...worktree,
        hostId,
        purpose: run?.resident ? 'resident' : worktree.purpose,
        handle: run?.handle ?? null,
        kept: isInUse(worktree) ? { code: 'keptInUse' } : worktree.kept,
      }
    }),
    branches: branches.map((branch) => ({ ...branch, hostId })),
  }
}

export async function listStorage(hub: Hub, me: PersonPrincipal): Promise<Storage> {
  const hosts = hub.hosts.list().filter(({ ownerId, connected }) => connected && may(me, { to: 'control', ownerId }))
  const all = await Promise.all(hosts.map(({ id }) => storageOn(hub, id)))
  return {
    worktrees: all.flatMap(({ worktrees }) => worktrees).sort((a, b) => (b.bytes ?? 0) - (a.bytes ?? 0)),
    branches: all.flatMap(({ branches }) => branches).sort((a, b) => a.branch.localeCompare(b.branch)),
  }
}

async function remove(hub: Hub, worktree: StoredWorktree): Promise<StoredWorktree['kept']> {
  const { hostId, path, runId } = worktree
  // Sizing takes long enough for a session to have started since.
  if ((await inUseOn(hub.store.db, hostId))(worktree)) return { code: 'keptInUse' }
  const kept = await hub.hosts.commands(hostId).cleanWorktree({ path, runId })
  if (!kept) await hub.store.write((tx) => forgetWorktree(tx, hostId, path))
  return kept
}

export async function clean(hub: Hub, me: PersonPrincipal, paths?: string[]): Promise<Cleaning> {
  const cleaning: Cleaning = { removed: [], kept: [] }
  for (const worktree of (await listStorage(hub, me)).worktrees) {
    if (paths && !paths.includes(worktree.path)) continue
    const kept = worktree.kept ?? (await remove(hub, worktree).catch(toProblem))
    cleaning[kept ? 'kept' : 'removed'].push({ ...worktree, kept })
  }
  return cleaning
}
