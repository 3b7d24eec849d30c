import { basename, join } from 'node:path'
import type { Source } from '../../protocol/git.ts'
import { commitOf } from '../git/refs.ts'
import { isMissing, type Location, openRepository } from '../git/repository.ts'
import { entryAt } from '../os/paths.ts'
import { takeName } from './branches.ts'
import type { Context } from './context.ts'
import { writeInside } from './git-dir.ts'
import { findTask, taskIn } from './records.ts'
import { sourceKeyOf } from './spares.ts'

/**
 * Whether a task continues in the repository at `location`. If its own repository is gone and this one has its work, it
 * is the same repository, moved, and the task's records are updated. The caller holds the task's lock.
 */
export async function followMove(
  context: Context,
  taskId: string,
  location: Location,
  source: Source,
): Promise<boolean> {
  const { records } = context
  const task = findTask(records, taskId)
  if (!task) return false
  const { run, change } = task
  if (!isMissing(change)) return change.commonGitDir === location.commonGitDir
  const { git } = await openRepository(context.git, location)
  if (!(await commitOf(git, change.tip ?? run.workspace.commit))) return false

  const trust = records.trust.get(change.commonGitDir)
  if (trust && !records.trust.has(location.commonGitDir)) records.trust.put(location.commonGitDir, trust)
  for (const worktree of records.worktrees.all()) {
    if (worktree.commonGitDir !== change.commonGitDir || taskIn(records, worktree.path) !== taskId) continue
    const gitDir = worktree.store
      ? worktree.gitDir
      : join(location.commonGitDir, 'worktrees', basename(worktree.gitDir))
    if (!worktree.store && entryAt(worktree.path)) writeInside(worktree.path, '.git', `gitdir: ${gitDir}\n`)
    records.worktrees.put(worktree.path, { ...worktree, ...location, gitDir, sourceKey: sourceKeyOf(location, source) })
  }
  const moved = { ...change, ...location }
  if (change.tip) for (const name of [change.branch, change.local]) takeName(context, moved, name)
  records.changes.put(change.id, moved)
  return true
}
