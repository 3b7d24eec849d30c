import { readdirSync, statfsSync } from 'node:fs'
import { join } from 'node:path'
import { ProblemError } from '../../protocol/problem.ts'
import type { Env } from '../environment/child-env.ts'
import { entryAt, realOf } from '../os/paths.ts'
import type { Context } from './context.ts'
import { deleteFiles, discardWorktree, sizeOf, sizeWithSandbox } from './folder.ts'
import type { Worktree } from './records.ts'
import { storesIn } from './store.ts'

const DEFAULT_GIGABYTES = 20
/** Further spares leave the rest of the budget, and this much of the disk, for the tasks to grow into. */
const SPARES_SHARE = 0.8
const LEAST_FREE_BYTES = 2e9

/** How many bytes the worktrees, their stores and their sandboxes' files may take. */
export function budgetOf({ THORP_DISK_GB: given }: Env): number {
  const gigabytes = given?.trim() ? Number(given.normalize('NFKC')) : DEFAULT_GIGABYTES
  if (!(gigabytes >= 0)) throw new ProblemError('diskBudgetInvalid', { value: given ?? '' })
  return gigabytes * 1e9
}

/** Deletes the stores that no worktree borrows from, and returns the others. */
async function pruneStores(context: Context): Promise<string[]> {
  const { records } = context
  const folder = realOf(storesIn(context))
  const stores = entryAt(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []
  // A folder whose record cannot be read may borrow from any.
  const hasUnknown = () =>
    readdirSync(context.dir).some(
      (name) => !/^\.|^terminals$/.test(name) && !records.worktrees.peek(join(realOf(context.dir), name)),
    )
  const isUsed = (store: string) => hasUnknown() || records.worktrees.all().some((worktree) => worktree.store === store)
  for (const store of stores) await context.locks(store, async () => isUsed(store) || deleteFiles(context, store))
  return stores.filter((store) => entryAt(store))
}

/** A worktree's size in bytes. It is kept in its record until that worktree is used again. */
export async function measure(context: Context, { path, usedAt, bytes, role }: Worktree): Promise<number> {
  const { worktrees } = context.records
  const size = (role === 'working' ? undefined : bytes) ?? (await sizeWithSandbox(context, path)) ?? 0
  const now = worktrees.peek(path)
  if (now && now.bytes !== size && now.role === role && now.usedAt === usedAt)
    worktrees.put(path, { ...now, bytes: size })
  return size
}

/** Whether there is room for a further spare. A worktree that has not been measured is taken to be as large. */
export function hasRoomFor({ dir, records }: Context, budget: number, bytes: number): boolean {
  const kept = records.worktrees.all().filter(({ role }) => role !== 'scrap')
  const total = kept.reduce((sum, worktree) => sum + (worktree.bytes ?? bytes), bytes)
  const { bavail, bsize } = statfsSync(dir)
  return total <= budget * SPARES_SHARE && bavail * bsize - bytes >= LEAST_FREE_BYTES
}

interface Options {
  budget: number
  /** Whether a session has its process there. */
  isInUse(path: string): boolean
  /** Removes a task's worktree if all that it holds can be made again. */
  remove(path: string): Promise<boolean>
}

/** Removes worktrees until the rest fit the budget, the longest idle first. Returns those that tasks had. */
export async function keepToBudget(context: Context, { budget, isInUse, remove }: Options): Promise<string[]> {
  const { worktrees } = context.records
  const measured = (worktree: Worktree) => measure(context, worktree)
  const sizes = new Map<Worktree, number>()
  for (const worktree of worktrees.all()) if (worktree.role !== 'scrap') sizes.set(worktree, await measured(worktree))
  let total = [...sizes.values()].reduce((sum, size) => sum + size, 0)
  for (const store of await pruneStores(context)) total += (await sizeOf(context, store)) ?? 0

  const removed: string[] = []
  for (const [{ path }, size] of [...sizes].sort(([a], [b]) => (a.usedAt ?? 0) - (b.usedAt ?? 0))) {
    if (total <= budget) break
    const worktree = worktrees.peek(path)
    if (!worktree || isInUse(path)) continue
    if (worktree.role === 'spare' || worktree.role === 'template') await discardWorktree(context, worktree)
    else if (worktree.role !== 'saved') continue
    else if (await remove(path)) removed.push(path)
    else total += await measured(worktrees.peek(path) ?? worktree)
    total -= size
  }
  return removed
}
