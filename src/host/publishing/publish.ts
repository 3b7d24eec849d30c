import type { Publication } from '../../protocol/git.ts'
import { limits } from '../../protocol/limits.ts'
import { ProblemError, toProblem } from '../../protocol/problem.ts'
import { cut, oneLine } from '../../protocol/text.ts'
import { commitsBeyond } from '../git/changes.ts'
import { contains, readRefs } from '../git/refs.ts'
import { type Connected, hasRemote } from '../git/remotes.ts'
import { claimName, newName } from '../worktrees/branches.ts'
import type { Context } from '../worktrees/context.ts'
import { mergePushed } from '../worktrees/merge.ts'
import { nameAfter, needsName } from '../worktrees/naming.ts'
import { findRun, type Line } from '../worktrees/records.ts'
import { isClosed, isSameWork } from '../worktrees/start.ts'
import { type Inspected, openTrusted } from '../worktrees/trust.ts'
import type { PublishOrder } from '../worktrees/worktrees.ts'
import { knownSecretFinder } from './known-secrets.ts'
import { scan } from './scan.ts'
import { describeCommits } from './title.ts'

/** Someone may push between Thorp's look and its push. */
const PUSH_ATTEMPTS = 3
/** GitHub takes 65,536. */
const MAX_BODY_CHARACTERS = 60_000

/** The caller holds the task's turn. */
export async function publish(context: Context, order: PublishOrder): Promise<Publication> {
  const { records, secrets } = context
  let { run, line } = findRun(records, order.runId)
  if (!run.saved) throw new ProblemError('runUnknown')
  const { commit } = run.saved
  if (run.opened || !commit) return run.opened ?? run.saved
  if (order.released === commit) run = records.runs.put(run.id, { ...run, released: commit })
  let title = oneLine(order.title, limits.titleLength)
  const body = cut(order.body, MAX_BODY_CHARACTERS).kept

  let reached = { ...run.saved, problem: run.note ?? null } as Publication
  if (line.pushed === commit) reached = { ...reached, state: 'pushed', branch: line.branch }
  try {
    const repository = await openTrusted(context, line)
    if (!hasRemote(repository)) throw new ProblemError('noRemote')
    for (let attempt = 1; ; attempt++) {
      const plan = await planPush(context, repository, line, commit, title)
      line = plan.line
      if (!line.pullRequest) title ||= secrets.hide(await describeCommits(repository.git, plan.base, commit))
      reached.pullRequest = line.pullRequest
      const texts = line.pullRequest ? [] : [`${title}\n${body}`]
      const findKnown = knownSecretFinder(secrets, repository.git, plan.base)
      const { findings, lfsIds } = await scan(repository, plan.outgoing, line.committedBrought, texts, findKnown)
      if (findings.length > 0 && run.released !== commit) return { ...reached, state: 'held', findings }
      if (plan.arrived) break
      const tip = plan.theirs ? await mergePushed(context, repository, line, commit, plan.theirs) : commit
      await context.remotes.pushLfs(repository, lfsIds)
      if (await context.remotes.push(repository, tip, line.branch)) break
      if (attempt === PUSH_ATTEMPTS) {
        throw new ProblemError('pushRefused', { remote: repository.remote }, `${line.branch} keeps moving`)
      }
    }
    if (!line.pushed || !(await contains(repository.git, line.pushed, commit))) {
      line = records.lines.put(line.id, { ...line, pushed: commit })
    }
    reached = { ...reached, state: 'pushed', branch: line.branch }

    if (!line.pullRequest) {
      const forge = await context.forges.open(repository)
      const pullRequest = await forge.openPullRequest({ head: line.branch, base: line.baseBranch, title, body })
      line = records.lines.put(line.id, { ...line, pullRequest })
    }
    const opened: Publication = { ...reached, state: 'opened', pullRequest: line.pullRequest }
    records.runs.put(run.id, { ...run, opened })
    return opened
  } catch (error) {
    // When Thorp is closing, the step is left to be repeated at the next start.
    context.signal.throwIfAborted()
    return { ...reached, problem: toProblem(error) }
  }
}

interface Plan {
  line: Line
  /** The remote's default branch. */
  base: string
  /** The remote's tip of the branch. */
  theirs?: string
  /** Whether the remote has the commit already. */
  arrived: boolean
  outgoing: string[]
}

/** Decides where `commit` goes, from the remote's own word: an agent can write remote-tracking refs. */
async function planPush(
  context: Context,
  repository: Inspected & Connected,
  line: Line,
  commit: string,
  title: string,
): Promise<Plan> {
  const { git, remote } = repository
  const { remotes, records } = context
  const [{ heads, base }, closed] = await Promise.all([remotes.look(repository), isClosed(context, repository, line)])
  if (!base) throw new ProblemError('baseNotPushed', { remote, branch: line.baseBranch })
  // Work that an earlier version saved is on a branch that is named after its request.
  if (needsName(line) && !heads.has(line.branch)) {
    line = await nameAfter(context, repository, line, { title, base: base.commit, commit })
  }
  const seen = heads.get(line.branch)
  let theirs = seen && (await remotes.fetchBranch(repository, line.branch, seen))
  const known = [...heads.values(), base.commit, ...(theirs ? [theirs] : [])]
  const outgoing = await commitsBeyond(git, commit, known)
  const arrived = theirs !== undefined && (await contains(git, theirs, commit))
  const delivered = closed && line.pushed !== null && (await contains(git, line.pushed, commit))

  const clashes = [...heads.keys()].some(
    (name) => line.branch.startsWith(`${name}/`) || name.startsWith(`${line.branch}/`),
  )
  const foreign = theirs !== undefined && !(await isSameWork(repository, line, commit, theirs, base.commit))
  if (!arrived && !delivered && (closed || clashes || foreign || !claimName(context, line, line.branch))) {
    const branch = newName(context, line, await readRefs(repository), heads.keys())
    line = { ...line, branch, pushed: null, pullRequest: null }
    theirs = undefined
  }
  // The default branch may have been renamed since the line began.
  if (!heads.has(line.baseBranch)) line = { ...line, baseBranch: base.branch }
  return {
    line: records.lines.put(line.id, line),
    base: base.commit,
    theirs,
    arrived: arrived || Boolean(delivered),
    outgoing: delivered ? [] : outgoing,
  }
}
