import { entryAt } from '../os/paths.ts'
import type { Context } from './context.ts'
import { discardWorktree, emptySandbox, isPresent } from './folder.ts'
import { holdingsOf } from './holdings.ts'
import { save } from './save.ts'

/**
 * Removes a task's worktree if all that it holds can be recreated, and returns whether it is gone. One that a run works
 * in stays, unless the caller knows that this run has `ended`. One that is kept for its contents still loses its
 * sandbox's caches. The caller holds the lock of the worktree's task.
 */
export async function remove(context: Context, path: string, ended?: string): Promise<boolean> {
  const { worktrees } = context.records
  const worktree = worktrees.get(path)
  if (!worktree) return !entryAt(path)
  if (!worktree.runId || (worktree.role === 'working' && worktree.runId !== ended)) return false
  try {
    if (worktree.role !== 'scrap' && isPresent(worktree) && (await holdingsOf(context, worktree)).kept) {
      if (await emptySandbox(context, path))
        worktrees.put(path, { ...(worktrees.get(path) ?? worktree), bytes: undefined })
      return false
    }
    // For a run that was never saved, saving still has to update its branch and check the git configuration.
    if (worktree.role === 'working') await save(context, worktree.runId, '')
    await discardWorktree(context, worktrees.get(path) ?? worktree)
    return true
  } catch {
    // A check that fails cannot show that nothing would be lost.
    return false
  }
}
