import { ProblemError, toProblem } from '../../protocol/problem.ts'
import type { MergeMethod } from '../../protocol/pulls.ts'
import { hasRemote } from '../git/remotes.ts'
import type { Context } from '../worktrees/context.ts'
import { findRun } from '../worktrees/records.ts'
import { openTrusted } from '../worktrees/trust.ts'

/** A branch's own rules may allow fewer methods than its repository does. Other refusals have the same status. */
const METHOD_REFUSED = /(commits|merges) are not allowed|must not contain merge commits|can.t be rebased/i

/** The pull request that a run opened or added to, and the way to its forge. */
export async function pullOf(context: Context, runId: string, { polling = false } = {}) {
  const { run, line } = findRun(context.records, runId)
  const number = (run.opened ?? run.saved)?.pullRequest?.number
  if (number === undefined) throw new ProblemError('noSuchPullRequest')
  const repository = await openTrusted(context, line)
  if (!hasRemote(repository)) throw new ProblemError('noRemote')
  return { number, line, repository, forge: await context.forges.open(repository, { polling }) }
}

/** The forge checks the commit too; looking first gives a clearer cause, and makes a repeated merge harmless. */
export async function mergePullRequest(
  context: Context,
  { runId, commit, method }: { runId: string; commit: string; method?: MergeMethod },
): Promise<void> {
  const { forge, number } = await pullOf(context, runId)
  const { state, head } = await forge.pullRequest(number)
  if (!commit || !head.startsWith(commit))
    throw new ProblemError('pullRequestMoved', { number, head: head.slice(0, 7), commit: commit.slice(0, 7) })
  if (state === 'closed') throw new ProblemError('pullRequestEnded', { number, state })
  if (state === 'merged') return
  const allowed = await forge.mergeMethods()
  if (method && !allowed.includes(method))
    throw new ProblemError('mergeMethodOff', { method, methods: allowed.join(', ') })
  let refusal: unknown
  for (const candidate of method ? [method] : allowed) {
    try {
      return await forge.merge(number, head, candidate)
    } catch (error) {
      if (!METHOD_REFUSED.test(toProblem(error).detail ?? '')) throw error
      refusal ??= error
    }
  }
  throw refusal ?? new ProblemError('mergeForbidden', { number })
}
