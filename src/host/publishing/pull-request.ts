import { ProblemError, toProblem } from '../../protocol/problem.ts'
import type { PullCommands, PullOfTask } from '../../protocol/pulls.ts'
import { hasRemote } from '../git/remotes.ts'
import { isMissing, locationOf } from '../git/repository.ts'
import type { Context } from '../worktrees/context.ts'
import { type Change, findTask, type Records } from '../worktrees/records.ts'
import { openTrusted } from '../worktrees/trust.ts'

/** A branch's own rules may allow fewer methods than its repository does. Other refusals have the same status. */
const METHOD_REFUSED = /(commits|merges) are not allowed|must not contain merge commits|can.t be rebased/i

/** A hub names the number, and it must be one that this task has had. */
function changeWith(records: Records, { taskId, number }: PullOfTask): Change {
  const hasIt = (change?: Change) => change?.pullRequest?.number === number || change?.earlierPulls?.includes(number)
  const ofEarlierRuns = () =>
    records.runs.all().flatMap((run) => (run.taskId === taskId && records.changes.peek(run.changeId)) || [])
  const last = findTask(records, taskId)?.change
  const change = hasIt(last) ? last : ofEarlierRuns().find(hasIt)
  if (!change) throw new ProblemError('noSuchPullRequest')
  // The repository may have moved since an earlier change.
  return { ...change, ...locationOf(last && isMissing(change) ? last : change) }
}

/** The change that a task's pull request is for, and the way to its forge. */
export async function pullOf(context: Context, pull: PullOfTask, { polling = false } = {}) {
  const change = changeWith(context.records, pull)
  const repository = await openTrusted(context, change)
  if (!hasRemote(repository)) throw new ProblemError('noRemote')
  return { change, repository, forge: await context.forges.open(repository, { polling }) }
}

/** The forge checks the commit too; looking first gives a clearer cause, and makes a repeated merge harmless. */
export async function mergePullRequest(
  context: Context,
  { taskId, number, commit, method }: Parameters<PullCommands['merge']>[0],
): Promise<void> {
  const { forge } = await pullOf(context, { taskId, number })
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
