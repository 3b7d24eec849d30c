import { randomUUID } from 'node:crypto'
import { toProblem } from '../../protocol/problem.ts'
import { type Base, readRefs } from '../git/refs.ts'
import { hasRemote } from '../git/remotes.ts'
import { signed } from '../publishing/signing.ts'
import { updateBranch } from '../publishing/update-branch.ts'
import { advance } from '../worktrees/branches.ts'
import { checkOutBranch } from '../worktrees/checkout.ts'
import type { Context } from '../worktrees/context.ts'
import { readLive } from '../worktrees/diff.ts'
import { merge } from '../worktrees/merge.ts'
import { switched } from '../worktrees/prepare.ts'
import { type Change, findTask, type Worktree, worktreeOf } from '../worktrees/records.ts'
import { NOTHING } from '../worktrees/save.ts'
import { isClosed, measure, surveyBase } from '../worktrees/start.ts'
import { type Inspected, openTrusted } from '../worktrees/trust.ts'
import { savedWorktreeOf } from '../worktrees/unpushed.ts'

/** Whether a worktree holds its task's saved commit and nothing else. */
async function isUntouched(context: Context, repository: Inspected, worktree: Worktree, tip: string) {
  const { head, merging, tree } = await readLive(context, repository, worktree, tip)
  return head === tip && !merging && tree === (await repository.git.text(['rev-parse', `${tip}^{tree}`]))
}

/** The commit that holds the change and its base, and whether the remote has it. Null if the two conflict. */
async function mergeBase(context: Context, repository: Inspected, change: Change, tip: string, base: Base) {
  if (change.pushed === tip && hasRemote(repository)) {
    const commit = await updateBranch(context, { repository, change }, change.pullRequest?.number ?? 0).catch(
      (error) => (toProblem(error).code === 'pullConflicts' ? null : Promise.reject(error)),
    )
    return commit && { commit, isPushed: true }
  }
  const { commit } = await merge(
    context,
    repository,
    tip,
    base.commit,
    `Merge branch '${base.branch}' into ${change.branch}`,
  )
  // If the base already contains all the work, the task has been merged.
  if (!commit || commit === tip || commit === base.commit) return null
  return { commit: await signed(repository, commit, [tip, base.commit]), isPushed: false }
}

/** Brings a task that is at rest up to date with its base, where that is clean. The caller holds the task's lock. */
export async function updateTask(context: Context, taskId: string): Promise<void> {
  const { records } = context
  const { run, change } = findTask(records, taskId) ?? {}
  // A branch that existed before the task is for its author to update.
  if (!run?.saved || !change?.tip || change.existing || change.copiedUpTo) return
  const { tip } = change
  const repository = await openTrusted(context, change)
  const before = savedWorktreeOf(context, run)
  if (before ? !(await isUntouched(context, repository, before, tip)) : worktreeOf(records, run)) return
  if (await isClosed(context, repository, change)) return
  const { base } = await surveyBase(context, repository, change.baseBranch, 'look')
  const merged = await mergeBase(context, repository, change, tip, base)
  if (!merged || merged.commit === tip) return

  const { commit, isPushed } = merged
  const moved = before && (await switched(context, repository, before, commit))
  // If the merge is pushed, the next run starts from it all the same.
  if (before && !moved) return
  const refs = await readRefs(repository)
  const local = await advance(context, repository, change, commit)
  const worktree =
    moved &&
    (await checkOutBranch(context, repository, moved, { refs, base }, { branch: local, commit, keepsRefs: true }))
  const pushed = isPushed ? commit : change.pushed
  const measured = await measure(repository, commit, [base.commit, change.base])
  records.changes.put(change.id, { ...change, ...measured, local, tip: commit, pushed })
  // The merge is recorded separately, so that no run's diff includes what came from the base.
  const id = `update_${randomUUID()}`
  const workspace = { ...run.workspace, commit, branch: local, continued: true }
  records.runs.put(id, { ...run, id, workspace, shared: pushed, saved: NOTHING, notes: [] })
  records.tasks.put(taskId, { changeId: change.id, runId: id })
  if (worktree) records.worktrees.put(worktree.path, { ...worktree, runId: id })
}
