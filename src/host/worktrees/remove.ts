import { join } from 'node:path'
import { commitOf } from '../git/refs.ts'
import { entryAt } from '../os/paths.ts'
import type { Context } from './context.ts'
import { submodulesWithWork } from './nested.ts'
import type { Tree } from './records.ts'
import { isOnBranch, save } from './save.ts'
import { withSnapshot } from './snapshot.ts'
import { discardTree, gitIn, isLinked, isPresent, relink } from './tree.ts'
import { inspect } from './trust.ts'

/** The caller holds the turn of the task that last used the worktree. */
export async function remove(context: Context, path: string): Promise<boolean> {
  const tree = context.records.trees.get(path)
  if (!tree) return !entryAt(path)
  if (!tree.runId) return false
  try {
    if (tree.role !== 'scrap' && isPresent(tree) && !(await isAllOnBranch(context, tree))) return false
    // A run that was never saved still has its branch to settle, and its configuration to judge.
    if (tree.role === 'working') await save(context, tree.runId, '')
    await discardTree(context, tree)
    return true
  } catch {
    // A check that fails cannot show that nothing would be lost.
    return false
  }
}

async function isAllOnBranch(context: Context, tree: Tree): Promise<boolean> {
  if (!entryAt(join(tree.gitDir, 'HEAD'))) return false
  relink(tree, tree.commit)
  const repository = await inspect(context, tree)
  const git = gitIn(repository, tree)
  const head = await commitOf(git, 'HEAD')
  if (!head || !isLinked(tree) || !(await isOnBranch(git, head))) return false
  return withSnapshot(context, repository, tree, async ({ content, leftOut, submodules }) => {
    if (leftOut.length > 0 || content !== (await git.text(['rev-parse', `${head}^{tree}`]))) return false
    return (await submodulesWithWork(context, tree.path, submodules)).length === 0
  })
}
