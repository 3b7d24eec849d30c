import type { Publication } from '../../protocol/git.ts'
import { limits } from '../../protocol/limits.ts'
import type { HostCommands } from '../../protocol/link.ts'
import { ProblemError, toProblem } from '../../protocol/problem.ts'
import { cut, oneLine } from '../../protocol/text.ts'
import { commitsBeyond } from '../git/changes.ts'
import { atHead, isForked } from '../git/fork.ts'
import { contains, readRefs } from '../git/refs.ts'
import { type Connected, hasRemote } from '../git/remotes.ts'
import { claimName, newName } from '../worktrees/branches.ts'
import type { Context } from '../worktrees/context.ts'
import { forkPathOf } from '../worktrees/existing.ts'
import { mergePushed } from '../worktrees/merge.ts'
import { nameAfter, needsName } from '../worktrees/naming.ts'
import { type Change, findRun, findTask } from '../worktrees/records.ts'
import { isClosed, isSameWork } from '../worktrees/start.ts'
import { describeCommits } from '../worktrees/title.ts'
import { type Inspected, openTrusted } from '../worktrees/trust.ts'
import { askConsent } from './consent.ts'
import { knownSecretFinder } from './known-secrets.ts'
import { cancelMergeBefore } from './pull-request.ts'
import { afterSquash, replay } from './replay.ts'
import { scan } from './scan.ts'
import { signed, signUnpushed } from './signing.ts'

/** Someone may push between Thorp's look and its push. */
const PUSH_ATTEMPTS = 3
/** GitHub takes 65,536. */
const MAX_BODY_CHARACTERS = 60_000

/** Pushes all that a task has saved, and opens its pull request. What stops it is the result's `problem`. The caller holds the task's lock. */
export async function publish(context: Context, order: Parameters<HostCommands['publish']>[0]): Promise<Publication> {
  const { records, secrets } = context
  const task = findTask(records, order.taskId)
  if (!task?.change.tip) throw new ProblemError('runUnknown')
  let commit = task.change.tip
  let { change } = task
  if (order.released === commit) change = records.changes.put(change.id, { ...change, released: commit })
  let title = oneLine(order.title, limits.titleLength)
  const body = cut(order.body, MAX_BODY_CHARACTERS).kept

  const { local: branch, stat = null, pullRequest } = change
  let reached: Publication = { state: 'local', branch, commit, stat, pullRequest, findings: [], problem: null }
  if (change.pushed === commit)
    reached = { ...reached, state: pullRequest ? 'opened' : 'pushed', branch: change.branch }
  if (reached.state === 'opened') return reached
  try {
    const repository = await openTrusted(context, change)
    if (!hasRemote(repository)) throw new ProblemError('noRemote')
    await signUnpushed(context, repository, task.run.id)
    change = findRun(records, task.run.id).change
    commit = change.tip ?? commit
    if (reached.state === 'local') reached = { ...reached, branch: change.local, commit }
    const head = atHead(repository)
    for (let attempt = 1; ; attempt++) {
      const plan = await planPush(context, repository, change, commit, { title, pattern: order.branchName })
      change = plan.change
      if (!change.pullRequest) title ||= secrets.hide(await describeCommits(repository.git, plan.base, commit))
      reached.pullRequest = change.pullRequest
      const texts = change.pullRequest ? [] : [`${title}\n${body}`]
      const findKnown = knownSecretFinder(secrets, repository.git, plan.base)
      const { findings, lfsIds } = await scan(repository, plan.outgoing, { ...change, tip: commit }, texts, findKnown)
      findings.push(...(await askConsent(context, repository, change, change.released === commit)))
      if (!plan.arrived && context.guardsBranch(change, plan.theirs !== undefined))
        findings.push({ kind: 'guarded-branch', path: change.branch, note: '' })
      if (findings.length > 0 && change.released !== commit) {
        records.changes.put(change.id, { ...change, held: { commit, findings } })
        return { ...reached, state: 'held', findings }
      }
      if (plan.arrived) break
      const { theirs } = plan
      const onto = theirs ?? plan.base
      const copy = plan.copyFrom && (await replay(context, repository, plan.copyFrom, commit, onto))
      const made = copy || (theirs && (await mergePushed(context, head, change, commit, theirs)))
      const tip = made ? await signed(repository, made, [commit, onto]) : commit
      change = await cancelMergeBefore(context, repository, change)
      await context.remotes.pushLfs(head, lfsIds)
      if (await context.remotes.push(head, tip, change.branch)) {
        change = { ...change, copiedUpTo: copy ? commit : undefined, ...(!theirs && { madeBranch: change.branch }) }
        break
      }
      if (attempt === PUSH_ATTEMPTS) {
        throw new ProblemError('pushRefused', { remote: head.remote }, `${change.branch} keeps moving`)
      }
    }
    if (!change.pushed || !(await contains(repository.git, change.pushed, commit))) {
      change = records.changes.put(change.id, { ...change, pushed: commit })
    }
    reached = { ...reached, state: 'pushed', branch: change.branch }

    if (!change.pullRequest) {
      const forge = await context.forges.open(repository)
      const from = { head: change.branch, fork: await forkPathOf(context, repository) }
      const opened = await forge.openPullRequest({ ...from, base: change.baseBranch, title, body, draft: order.draft })
      change = records.changes.put(change.id, { ...change, pullRequest: opened })
    }
    return { ...reached, state: 'opened', pullRequest: change.pullRequest }
  } catch (error) {
    // When Thorp is closing, the step is left to be repeated at the next start.
    context.signal.throwIfAborted()
    return { ...reached, problem: toProblem(error) }
  }
}

interface Plan {
  change: Change
  /** The remote's tip of the base branch. */
  base: string
  /** The remote's tip of the branch. */
  theirs?: string
  /** Whether the remote has the commit already. */
  arrived: boolean
  outgoing: string[]
  /** Only the commits after this one go out, as copies. */
  copyFrom?: string
}

/** Decides where `commit` goes by asking the remote itself, since an agent can write remote-tracking refs. */
async function planPush(
  context: Context,
  repository: Inspected & Connected,
  change: Change,
  commit: string,
  { title, pattern }: { title: string; pattern?: string | null },
): Promise<Plan> {
  const { git, remote } = repository
  const { remotes, records } = context
  // A squash-merged branch looks like an open one, so nothing is pushed to it unless the forge confirms that it is
  // open.
  const [view, closed, inFork] = await Promise.all([
    remotes.look(repository),
    isClosed(context, repository, change),
    isForked(repository) && remotes.listHeads(atHead(repository)),
  ])
  if (!view.base) throw new ProblemError('baseNotPushed', { remote, branch: change.baseBranch })
  // The default branch may have been renamed since the change began.
  if (!view.heads.has(change.baseBranch)) change = { ...change, baseBranch: view.base.branch }
  const base = await remotes.fetchBranch(repository, change.baseBranch, view.heads.get(change.baseBranch) ?? '')
  const heads = inFork || view.heads
  if (pattern !== undefined && pattern !== (change.pattern ?? null) && !change.renamed && !change.pushed)
    change = { ...change, pattern: pattern ?? undefined, named: undefined }
  // Work that an earlier version saved is on a branch that is named after its request.
  if (needsName(change) && !heads.has(change.branch)) {
    change = await nameAfter(context, repository, change, { title, base, commit })
  }
  const seen = heads.get(change.branch)
  let theirs = seen && (await remotes.fetchBranch(atHead(repository), change.branch, seen))
  const known = [...view.heads.values(), ...heads.values(), base, ...(theirs ? [theirs] : [])]
  const isCopied = change.copiedUpTo === commit && change.pushed === commit
  const arrived = theirs !== undefined && (isCopied || (await contains(git, theirs, commit)))
  const delivered = closed && change.pushed !== null && (await contains(git, change.pushed, commit))

  const clashes = [...heads.keys()].some(
    (name) => change.branch.startsWith(`${name}/`) || name.startsWith(`${change.branch}/`),
  )
  const foreign = theirs !== undefined && !(await isSameWork(repository, change, commit, theirs, base))
  if (change.fork?.url) {
    // A stranger's commits are not put into a new pull request in the person's name.
    if (closed && !delivered)
      throw new ProblemError('pullRequestEnded', { number: change.pullRequest?.number ?? 0, state: 'closed' })
  } else if (!arrived && !delivered && (closed || clashes || foreign || !claimName(context, change, change.branch))) {
    const branch = newName(context, change, await readRefs(repository), heads.keys())
    const earlierPulls = [...(change.earlierPulls ?? []), ...(change.pullRequest ? [change.pullRequest.number] : [])]
    const rest = closed && (await afterSquash(context, repository, change, { commit, base }))
    change = { ...change, ...rest, branch, pushed: null, pullRequest: null, earlierPulls, existing: undefined }
    theirs = undefined
  }
  if (change.existing?.isDefault || [view.base.branch, change.baseBranch].includes(change.branch))
    throw new ProblemError('branchIsBase', { branch: change.branch })
  const { copiedUpTo } = change
  const copyFrom = copiedUpTo && (await contains(git, commit, copiedUpTo)) ? copiedUpTo : undefined
  return {
    copyFrom,
    change: records.changes.put(change.id, change),
    base,
    theirs,
    arrived: arrived || Boolean(delivered),
    outgoing: delivered ? [] : await commitsBeyond(git, commit, [...known, ...(copyFrom ? [copyFrom] : [])]),
  }
}
