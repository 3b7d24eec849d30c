import type { CleanUp } from '../../protocol/pulls.ts'
import { contains } from '../git/refs.ts'
import { deleteBranch, holdsName, tipOf } from '../worktrees/branches.ts'
import type { Context } from '../worktrees/context.ts'
import { remove } from '../worktrees/remove.ts'
import { pullOf } from './pull-request.ts'

/**
 * After a merge or a close, removes each worktree and branch of the line whose work is safe elsewhere:
 * in what was merged or, after a close, on the remote branch, which then stays. The caller holds the task's turn.
 */
export async function cleanUp(context: Context, runId: string, held: string[]): Promise<CleanUp> {
  const { records, remotes } = context
  const { forge, number, line, repository } = await pullOf(context, runId)
  const { state, head, branch } = await forge.pullRequest(number)
  if (state === 'open') return { removed: [], waiting: false }
  const merged = state === 'merged'

  const trees = records.trees
    .all()
    .filter(({ role, runId }) => role !== 'scrap' && runId && records.runs.peek(runId)?.lineId === line.id)
  const idle = trees.filter(({ role, path }) => role === 'saved' && !held.includes(path))
  const removed: string[] = []
  for (const { path } of idle) if (await remove(context, path)) removed.push(path)

  const { heads, base } = await remotes.look(repository)
  const isOurs = holdsName(context, line, branch) && branch !== base?.branch && branch !== line.baseBranch
  const seen = isOurs && heads.get(branch)
  const theirs = seen && (await remotes.fetchBranch(repository, branch, seen))

  const safe = merged ? head : theirs
  const tip = await tipOf(context, repository, line)
  // A worktree that stays needs the branch to tell its saved work from the rest.
  const isSpare = removed.length === trees.length && line.pullRequest?.number === number
  if (isSpare && tip && safe && (await contains(repository.git, safe, tip))) {
    await deleteBranch(context, repository, line, tip)
  }
  if (merged && theirs === head && !(await forge.needsBranch(branch))) {
    await remotes.deleteBranch(repository, branch, head)
  }
  return { removed, waiting: idle.length < trees.length }
}
