// Thorp may rewrite a task's commits, to sign or reword them, for as long as no remote has them.
import type { Repository } from '../git/repository.ts'
import { type Commit, listCommits, type Rewritten } from '../git/rewrite.ts'
import { advance } from './branches.ts'
import { hasGitDir, setHead, withBranch, writeRefs } from './checkout.ts'
import { lendCommits } from './commits.ts'
import type { Context } from './context.ts'
import { readHead, readRefMap, readSideTips } from './git-dir.ts'
import { findRun, type Run, type Worktree, worktreeOf } from './records.ts'

/** The worktree of a run whose work is saved, if it is still there. */
export function savedWorktreeOf({ records }: Context, run: Run): Worktree | undefined {
  const worktree = worktreeOf(records, run)
  return worktree?.role === 'saved' && hasGitDir(worktree) ? worktree : undefined
}

/** Those of the change that a run is on, parents first, apart from the history of `known`. */
export async function unpushedCommits(context: Context, { git }: Repository, runId: string, ...known: string[]) {
  const { run, change } = findRun(context.records, runId)
  if (!change.tip || change.tip === change.pushed) return [] as Commit[]
  const { gitDir } = savedWorktreeOf(context, run) ?? {}
  // The agent may have fetched other people's commits, or pushed its own.
  const seenByAgent = gitDir ? readSideTips(gitDir, readRefMap(gitDir)).remotes : []
  const shared = [change.base, change.pushed, run.shared].flatMap((id) => id || [])
  return listCommits(git, change.tip, new Set([...shared, ...seenByAgent, ...known]))
}

/** Makes a worktree's git directory show the branch and HEAD that its record names. Its files stay as they are. */
export async function showRecorded(context: Context, repository: Repository, worktree: Worktree, baseBranch: string) {
  const { gitDir, branch, head = worktree.commit } = worktree
  if (!branch) return
  writeRefs(repository, worktree, withBranch(readRefMap(gitDir), branch.name, branch.commit), baseBranch)
  await setHead(context, worktree, head === branch.commit ? `refs/heads/${branch.name}` : head)
}

/** Puts rewritten commits in the place of a run's saved ones: in its worktree, on its branch and in the records. */
export async function replaceCommits(context: Context, repository: Repository, runId: string, rewritten: Rewritten) {
  const { records } = context
  const { run, change } = findRun(records, runId)
  const tip = change.tip && rewritten.get(change.tip)
  if (!change.tip || !tip) return
  const renewed = (id: string) => rewritten.get(id) ?? id

  // The worktree comes first: after a crash, the next save takes the new commits from there as if they were the agent's.
  const before = savedWorktreeOf(context, run)
  let after: Worktree | undefined
  // A resident may have committed since. That is left for the next save.
  if (before?.head && before.branch && readHead(before.gitDir, readRefMap(before.gitDir)).id === before.head) {
    const [head, commit] = [renewed(before.head), renewed(before.branch.commit)]
    after = { ...before, head, branch: { ...before.branch, commit } }
    await lendCommits(context, repository, after, [head, commit], [before.head])
    await showRecorded(context, repository, after, change.baseBranch)
  }
  const local = await advance(context, repository, change, tip, change.tip)
  records.changes.put(change.id, {
    ...change,
    tip,
    local,
    provisional: change.provisional?.map(renewed),
    accepted: change.accepted && renewed(change.accepted),
  })
  const { saved } = run
  if (saved?.commit)
    records.runs.put(run.id, { ...run, saved: { ...saved, branch: local, commit: renewed(saved.commit) } })
  if (after) records.worktrees.put(after.path, after)
}
