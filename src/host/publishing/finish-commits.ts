import type { SavedWork } from '../../protocol/git.ts'
import { limits } from '../../protocol/limits.ts'
import type { HostCommands } from '../../protocol/link.ts'
import { type Problem, toProblem } from '../../protocol/problem.ts'
import { oneLine } from '../../protocol/text.ts'
import { diffStat } from '../git/changes.ts'
import type { Context } from '../worktrees/context.ts'
import { findRun, findTask } from '../worktrees/records.ts'
import { save } from '../worktrees/save.ts'
import { openTrusted } from '../worktrees/trust.ts'
import { runCommitHooks } from './commit-hooks.ts'
import { signUnpushed } from './signing.ts'

/**
 * Saves a run's work, and only then applies the repository's rules to its commits: hooks and signing. A failure there
 * is the result's `problem`. The caller holds the task's lock.
 */
export async function saveAndFinish(context: Context, order: Parameters<HostCommands['save']>[0]): Promise<SavedWork> {
  const { records } = context
  const { runId } = order
  const first = await save(context, runId, order.title)
  const before = findRun(records, runId)
  const isLatest = findTask(records, before.run.taskId)?.run.id === runId
  const isDue = order.hooks ? before.change.tip !== before.change.pushed : first.commit !== null
  if (first.problem || !isLatest || !before.change.tip || !isDue) return first

  const repository = await openTrusted(context, before.change)
  let [problem, note]: (Problem | undefined)[] = []
  try {
    if (order.hooks) note = await runCommitHooks(context, repository, runId, oneLine(order.title, limits.titleLength))
    await signUnpushed(context, repository, runId)
  } catch (error) {
    context.signal.throwIfAborted()
    problem = toProblem(error)
  }

  const { run, change } = findRun(records, runId)
  const { tip, local: branch } = change
  const result = { ...first, ...run.saved, notes: [...(run.notes ?? []), ...(note ? [note] : [])] }
  if (!tip || (!problem && (tip === before.change.tip || result.commit))) return result
  // A run that changed no file may still have reworded the task's commits, or been refused for them.
  const stat = result.stat ?? (await diffStat(repository.git, run.workspace.commit, tip))
  return { ...result, state: 'local', branch, commit: tip, stat, problem: problem ?? null }
}
