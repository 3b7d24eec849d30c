import { setTimeout } from 'node:timers/promises'
import { ProblemError, toProblem } from '../../protocol/problem.ts'
import type { PullCommands, PullOfTask } from '../../protocol/pulls.ts'
import type { Forge } from '../forges/forge.ts'
import { atHead } from '../git/fork.ts'
import { contains } from '../git/refs.ts'
import { type Connected, hasRemote } from '../git/remotes.ts'
import { isMissing, locationOf } from '../git/repository.ts'
import type { Context } from '../worktrees/context.ts'
import { type Change, findTask, type Records } from '../worktrees/records.ts'
import { openTrusted } from '../worktrees/trust.ts'
import { conflictError, conflictsOf, updateBranch, withConflicts } from './update-branch.ts'

/** A branch's own rules may allow fewer methods than its repository does. Other refusals have the same status. */
const METHOD_REFUSED = /(commits|merges) are not allowed|must not contain merge commits|can.t be rebased/i

/** A forge moves a pull request to a pushed commit only after a moment. */
const CATCH_UP_DELAYS_MS = [250, 500, 1000, 2000, 3000]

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

export async function lookAtPull(context: Context, pull: PullOfTask) {
  const { forge, ...branch } = await pullOf(context, pull, { polling: true })
  const { checks, ...rest } = await withConflicts(context, branch, await forge.look(pull.number))
  return {
    ...rest,
    checks: checks.map((check) => (check.log ? { ...check, log: context.secrets.hide(check.log) } : check)),
  }
}

export async function updatePull(context: Context, pull: PullOfTask) {
  const { number } = pull
  const { forge, ...branch } = await pullOf(context, pull)
  const { state } = await forge.pullRequest(number)
  if (state !== 'open') throw new ProblemError('pullRequestEnded', { number, state })
  return { commit: await updateBranch(context, branch, number) }
}

export async function cancelMerge(context: Context, pull: PullOfTask): Promise<void> {
  await (await pullOf(context, pull)).forge.autoMerge?.cancel(pull.number)
}

/** The person agreed to the merge of one commit, and the forge would go on to merge whatever is pushed after it. */
export async function cancelMergeBefore(context: Context, repository: Connected, change: Change): Promise<Change> {
  if (!change.mergeLaterAt || !change.pullRequest) return change
  await (await context.forges.open(repository)).autoMerge?.cancel(change.pullRequest.number)
  return context.records.changes.put(change.id, { ...change, mergeLaterAt: undefined })
}

/** The pull request once the forge has it at the tip of its branch. Until then a merge would leave the last push out. */
async function caughtUp(context: Context, repository: Connected, forge: Forge, number: number) {
  let status = await forge.pullRequest(number)
  for (const delayMs of [...CATCH_UP_DELAYS_MS, null]) {
    const tip = status.state === 'open' && (await context.remotes.listHeads(atHead(repository))).get(status.branch)
    if (!tip || tip === status.head || !(await contains(repository.git, tip, status.head))) break
    if (delayMs === null) throw new ProblemError('pullNotCaughtUp', { number, commit: tip.slice(0, 7) })
    await setTimeout(delayMs)
    status = await forge.pullRequest(number)
  }
  return status
}

/** GitLab refuses to merge a draft without saying why. */
const isDraft = async (forge: Forge, number: number) =>
  (await forge.look(number).catch(() => undefined))?.mergeability === 'draft'

/** The forge checks the commit too; looking first gives a clearer cause, and makes a repeated merge harmless. */
export async function mergePullRequest(
  context: Context,
  { taskId, number, commit, method, auto }: Parameters<PullCommands['merge']>[0],
): Promise<void> {
  const { forge, ...branch } = await pullOf(context, { taskId, number })
  const { state, head } = await caughtUp(context, branch.repository, forge, number)
  if (!commit || !head.startsWith(commit))
    throw new ProblemError('pullRequestMoved', { number, head: head.slice(0, 7), commit: commit.slice(0, 7) })
  if (state === 'closed') throw new ProblemError('pullRequestEnded', { number, state })
  if (state === 'merged') return
  const conflicts = await conflictsOf(context, branch)
  if (conflicts.length > 0) throw conflictError(number, branch, conflicts)
  const merge = auto ? forge.autoMerge?.enable : forge.merge
  if (!merge) throw new ProblemError('autoMergeUnknown')
  // A plain merge may wait too, in a queue.
  if (forge.autoMerge) context.records.changes.put(branch.change.id, { ...branch.change, mergeLaterAt: head })
  const allowed = await forge.mergeMethods()
  if (method && !allowed.includes(method))
    throw new ProblemError('mergeMethodOff', { method, methods: allowed.join(', ') })
  let refusal: unknown
  for (const candidate of method ? [method] : allowed) {
    try {
      await merge(number, head, candidate)
      if (hasRemote(branch.repository)) context.remotes.forget(branch.repository)
      return
    } catch (error) {
      if (METHOD_REFUSED.test(toProblem(error).detail ?? '')) refusal ??= error
      else throw (await isDraft(forge, number)) ? new ProblemError('pullIsDraft', { number }) : error
    }
  }
  throw refusal ?? new ProblemError('mergeForbidden', { number })
}
