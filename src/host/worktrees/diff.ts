import type { Diff } from '../../protocol/git.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { TaskChange } from '../../protocol/task.ts'
import { commitOf, readRefs } from '../git/refs.ts'
import { openAgentCommits } from './agent-commits.ts'
import type { Context } from './context.ts'
import { showDiff } from './diff-parts.ts'
import { isPresent, withScratch } from './folder.ts'
import { type Change, findRun, findTask, type Run, type Worktree, worktreeOf } from './records.ts'
import { withEdits } from './snapshot.ts'
import { baseTipOf, measure } from './start.ts'
import { type Inspected, inspect } from './trust.ts'

/** The commit that a worktree is on, the one that is being merged into it, and the tree of its files as they are now. */
export function readLive(context: Context, repository: Inspected, worktree: Worktree, start: string) {
  const read = () =>
    withScratch(context, async (scratch) => {
      const agent = await openAgentCommits(context, repository, worktree, scratch)
      const head = (await agent.take(agent.head.id)) ?? start
      const merging = await agent.take(agent.merging)
      return {
        head,
        merging,
        tree: await withEdits(context, repository, worktree, head, ({ writeTree }) => writeTree()),
      }
    })
  // The agent may delete a file just as it is read.
  return read().catch(read)
}

export function liveWorktreeOf({ records }: Context, run: Run): Worktree | undefined {
  const worktree = worktreeOf(records, run)
  return worktree && isPresent(worktree) ? worktree : undefined
}

async function savedDiff(
  context: Context,
  { taskId }: Run,
  { git }: Inspected,
  from: string,
  to?: string | null,
): Promise<Diff> {
  if (to && !(await commitOf(git, to))) throw new ProblemError('diffGone')
  return showDiff(context, taskId, git, from, to ?? from)
}

/** What a run has changed so far, or changed in all. */
export async function diffRun(context: Context, runId: string): Promise<Diff> {
  const { run, change } = findRun(context.records, runId)
  const repository = await inspect(context, change)
  const start = run.workspace.commit
  const worktree = !run.saved && liveWorktreeOf(context, run)
  if (!worktree) return savedDiff(context, run, repository, start, run.saved?.commit)
  return showDiff(
    context,
    run.taskId,
    repository.git,
    start,
    (await readLive(context, repository, worktree, start)).tree,
  )
}

async function measureFrom(repository: Inspected, change: Change, run: Run, tip: string) {
  const bases = [baseTipOf(repository, await readRefs(repository), change), change.base]
  return measure(repository, tip, bases.some(Boolean) ? bases : [run.workspace.commit])
}

/** A task's whole change against its base, with what is not yet committed. */
export async function diffTask(context: Context, taskId: string): Promise<Diff> {
  const task = findTask(context.records, taskId)
  if (!task) throw new ProblemError('runUnknown')
  const { run, change } = task
  const repository = await inspect(context, change)
  const worktree = liveWorktreeOf(context, run)
  const tip = change.tip ?? run.workspace.commit
  const savedBase = async () => change.base ?? (await measureFrom(repository, change, run, tip)).base
  // The files of an agent that ended on another branch are not the task's.
  const isElsewhere = worktree?.role === 'saved' && worktree.head !== worktree.branch?.commit
  if (!worktree || isElsewhere) return savedDiff(context, run, repository, await savedBase(), tip)
  const { head, tree } = await readLive(context, repository, worktree, tip)
  const base = head === tip ? await savedBase() : (await measureFrom(repository, change, run, head)).base
  return showDiff(context, taskId, repository.git, base, tree)
}

/** How far a task's work has got. Null while it has none, or its commits cancel out. */
export async function changeOf(context: Context, taskId: string): Promise<TaskChange | null> {
  const { run, change } = findTask(context.records, taskId) ?? {}
  if (!run || !change?.tip) return null
  const { tip: saved, baseBranch, pullRequest } = change
  const measured = () => inspect(context, change).then((repository) => measureFrom(repository, change, run, saved))
  const stat = change.stat ?? (await measured().catch(() => null))?.stat ?? null
  const pushed = saved === run.shared ? saved : change.pushed
  if (stat?.files === 0 && !pushed) return null
  return { branch: pushed === saved ? change.branch : change.local, baseBranch, saved, pushed, stat, pullRequest }
}
