import type { PullRequestStatus } from '../../protocol/git.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { hasRemote } from '../git/remotes.ts'
import type { Context } from '../worktrees/context.ts'
import { findRun } from '../worktrees/records.ts'
import { openTrusted } from '../worktrees/trust.ts'

async function lookUp(context: Context, runId: string) {
  const { run, line } = findRun(context.records, runId)
  const number = (run.opened ?? run.saved)?.pullRequest?.number
  if (number === undefined) throw new ProblemError('noSuchPullRequest')
  const repository = await openTrusted(context, line)
  if (!hasRemote(repository)) throw new ProblemError('noRemote')
  const forge = await context.forges.open(repository)
  return { forge, status: await forge.pullRequest(number) }
}

export const readPullRequest = async (context: Context, runId: string): Promise<PullRequestStatus> =>
  (await lookUp(context, runId)).status

/** The forge checks the commit too; looking first gives a clearer cause, and makes a repeated merge harmless. */
export async function mergePullRequest(context: Context, runId: string, commit: string): Promise<void> {
  const { forge, status } = await lookUp(context, runId)
  const { number, state, head } = status
  if (head !== commit)
    throw new ProblemError('pullRequestMoved', { number, head: head.slice(0, 7), commit: commit.slice(0, 7) })
  if (state === 'closed') throw new ProblemError('pullRequestEnded', { number, state })
  if (state === 'open') await forge.merge(number, commit)
}
