import type { CleanUp, PullCommands } from '../../protocol/pulls.ts'
import { atHead, isForked } from '../git/fork.ts'
import { contains } from '../git/refs.ts'
import { deleteBranch, holdsName, tipOf } from '../worktrees/branches.ts'
import type { Context } from '../worktrees/context.ts'
import { remove } from '../worktrees/remove.ts'
import { pullOf } from './pull-request.ts'

/**
 * After a merge or a close, removes each worktree and branch of the change whose work is safe elsewhere:
 * in what was merged or, after a close, on the remote branch, which then stays. The caller holds the task's lock.
 */
export async function cleanUp(
  context: Context,
  { held, ...pull }: Parameters<PullCommands['cleanUpPull']>[0],
): Promise<CleanUp> {
  const { records, remotes } = context
  const { number } = pull
  const { forge, change, repository } = await pullOf(context, pull)
  const { state, head, branch } = await forge.pullRequest(number)
  if (state === 'open') return { removed: [], waiting: false }
  const merged = state === 'merged'

  const worktrees = records.worktrees
    .all()
    .filter(({ role, runId }) => role !== 'scrap' && runId && records.runs.peek(runId)?.changeId === change.id)
  const idle = worktrees.filter(({ role, path }) => role !== 'working' && !held.includes(path))
  const removed: string[] = []
  for (const { path } of idle) if (await remove(context, path)) removed.push(path)

  const home = atHead(repository)
  const view = await remotes.look(repository)
  const { base } = view
  const isOurs = holdsName(context, change, branch) && branch !== base?.branch && branch !== change.baseBranch
  const seen = isOurs && (isForked(repository) ? await remotes.listHeads(home) : view.heads).get(branch)
  const theirs = seen && (await remotes.fetchBranch(home, branch, seen))

  const safe = merged ? head : theirs
  const tip = await tipOf(context, repository, change)
  // A worktree that stays needs the branch to tell its saved work from the rest.
  const isSpare = removed.length === worktrees.length && change.pullRequest?.number === number
  if (isSpare && tip && safe && (await contains(repository.git, safe, tip))) {
    await deleteBranch(context, repository, change, tip)
  }
  if (
    merged &&
    theirs === head &&
    !change.existing &&
    !context.guardsBranch(change, true) &&
    !(await forge.needsBranch(branch))
  ) {
    await remotes.deleteBranch(home, branch, head)
  }
  if (change.fork?.url)
    await repository.git.attempt(['update-ref', '--no-deref', '-d', `refs/remotes/${home.remote}/${branch}`])
  return { removed, waiting: idle.length < worktrees.length }
}
