import { ProblemError } from '../../protocol/problem.ts'
import type { PullSnapshot } from '../../protocol/pulls.ts'
import { atHead, isForked } from '../git/fork.ts'
import { readable } from '../git/git.ts'
import type { Connected } from '../git/remotes.ts'
import type { Context } from '../worktrees/context.ts'
import { fileList, merge } from '../worktrees/merge.ts'
import type { Change } from '../worktrees/records.ts'
import type { Inspected } from '../worktrees/trust.ts'
import { signed } from './signing.ts'

const MAX_CONFLICTS = 100

export interface Branch {
  repository: Inspected & Connected
  change: Change
}

/** Merges the base into the branch as the remote has them now. Nothing is pushed. Null if either is gone. */
async function mergeBase(context: Context, { repository, change: { branch, baseBranch } }: Branch) {
  const { remotes } = context
  const { heads } = await remotes.look(repository)
  const own = isForked(repository) ? await remotes.listHeads(atHead(repository)) : heads
  const [seen, seenBase] = [own.get(branch), heads.get(baseBranch)]
  if (!seen || !seenBase) return null
  const head = await remotes.fetchBranch(atHead(repository), branch, seen)
  const base = await remotes.fetchBranch(repository, baseBranch, seenBase)
  return {
    head,
    base,
    merged: await merge(context, repository, head, base, `Merge branch '${baseBranch}' into ${branch}`),
  }
}

/** Raw paths. No forge names them all, and Gitea does not even tell a conflict from a check that is under way. */
export async function conflictsOf(context: Context, branch: Branch): Promise<string[]> {
  const { merged } = (await mergeBase(context, branch).catch(() => null)) ?? {}
  return merged?.commit === null ? [...new Set(merged.conflicts)] : []
}

export const conflictError = (number: number, { change }: Branch, conflicts: string[]) =>
  new ProblemError('pullConflicts', { number, base: change.baseBranch, files: fileList(conflicts) || '…' })

export async function withConflicts(context: Context, branch: Branch, snapshot: PullSnapshot): Promise<PullSnapshot> {
  const mayConflict = snapshot.state === 'open' && ['conflict', 'unknown'].includes(snapshot.mergeability)
  const conflicts = mayConflict ? await conflictsOf(context, branch) : []
  if (conflicts.length === 0) return snapshot
  return { ...snapshot, mergeability: 'conflict', conflicts: conflicts.slice(0, MAX_CONFLICTS).map(readable) }
}

/** Pushes a clean merge of the base, and gives the branch's new tip. The task's next run starts from that. */
export async function updateBranch(context: Context, branch: Branch, number: number): Promise<string> {
  const { repository, change } = branch
  if (change.existing?.isDefault) throw new ProblemError('branchIsBase', { branch: change.branch })
  const found = await mergeBase(context, branch)
  const refusal = (detail: string) => new ProblemError('pushRefused', { remote: repository.remote }, detail)
  if (!found) throw refusal(`${change.branch} or ${change.baseBranch} is gone`)
  const { head, base, merged } = found
  if (merged.commit === null) throw conflictError(number, branch, merged.conflicts)
  if (merged.commit === head) return head
  const commit = await signed(repository, merged.commit, [head, base])
  if (!(await context.remotes.push(atHead(repository), commit, change.branch)))
    throw refusal(`${change.branch} has just moved`)
  return commit
}
