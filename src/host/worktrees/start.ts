import { type Problem, ProblemError, toProblem } from '../../protocol/problem.ts'
import { redact } from '../git/address.ts'
import { diffStat } from '../git/changes.ts'
import { atHead, isForked } from '../git/fork.ts'
import { type Base, commitOf, contains, type Heads, knownBase, type Refs, readRefs } from '../git/refs.ts'
import { hasRemote, type RemoteView } from '../git/remotes.ts'
import { type Location, remoteUrl } from '../git/repository.ts'
import type { Context } from './context.ts'
import { mergePushed } from './merge.ts'
import type { Change, Records } from './records.ts'
import type { Inspected } from './trust.ts'

export interface Survey {
  base: Base
  refs: Refs
  /** The remote's branches; null when there is no remote or it did not answer. */
  heads: Heads | null
  /** The default branch and the bases, which nothing is pushed to. */
  shared: string[]
  warning: Problem | null
}

async function staleWarning(repository: Inspected, error: unknown): Promise<Problem> {
  const remote = redact(await remoteUrl(repository, repository.remote ?? ''))
  return { code: 'baseMayBeOld', params: { remote }, detail: toProblem(error).detail }
}

/** The default branch and the other branches, as far as the remote has answered. */
export async function survey(repository: Inspected, asked: Promise<RemoteView | null> | null): Promise<Survey> {
  // Asking the remote may fetch its default branch.
  await asked?.catch(() => {})
  const refs = await readRefs(repository)
  try {
    const view = await asked
    const base = view?.base ?? knownBase(repository, refs)
    return { refs, base, shared: [base.branch], heads: view?.heads ?? null, warning: null }
  } catch (error) {
    const base = knownBase(repository, refs)
    return { refs, base, shared: [base.branch], heads: null, warning: await staleWarning(repository, error) }
  }
}

/** The same with another branch as its base. Undefined if there is no such branch. */
export async function tryBase(
  context: Context,
  repository: Inspected,
  found: Survey,
  branch: string | undefined,
): Promise<Survey | undefined> {
  if (!branch || branch === found.base.branch) return found
  let { refs, heads } = found
  let commit = (hasRemote(repository) ? refs.tracking : refs.local).get(branch)
  if (heads && hasRemote(repository)) {
    // It may have been pushed since the last listing.
    if (!heads.has(branch)) heads = await context.remotes.listHeads(repository)
    const seen = heads.get(branch)
    if (seen && seen !== commit) {
      commit = await context.remotes.fetchBranch(repository, branch, seen)
      refs = await readRefs(repository)
    } else commit = seen
  }
  return commit ? { ...found, refs, heads, base: { branch, commit }, shared: [...found.shared, branch] } : undefined
}

export async function onBase(
  context: Context,
  repository: Inspected,
  found: Survey,
  branch: string | undefined,
): Promise<Survey> {
  const based = await tryBase(context, repository, found, branch)
  if (!based) throw new ProblemError('branchMissing', { branch: branch ?? '' })
  return based
}

/** Where a channel's new work starts, by default according to a recent listing of the remote. */
export const surveyBase = async (context: Context, repository: Inspected, branch?: string, how: Asking = 'recent') =>
  onBase(context, repository, await survey(repository, askRemote(context, repository, how)), branch)

/** The branches of the remote that a change's own branch is on. */
async function surveyHead(
  context: Context,
  repository: Inspected,
  found: Survey,
): Promise<Pick<Survey, 'refs' | 'heads'>> {
  const head = atHead(repository)
  if (!isForked(repository) || !hasRemote(head)) return found
  return { refs: await readRefs(head), heads: await context.remotes.listHeads(head).catch(() => null) }
}

/** The change that a task's next run may continue: one that has work, in this repository. */
export function openChange({ tasks, changes }: Records, taskId: string, { commonGitDir }: Location): Change | null {
  const last = tasks.get(taskId)
  const change = last && changes.get(last.changeId)
  return change?.tip && change.commonGitDir === commonGitDir ? change : null
}

type Asking = 'look' | 'peek' | 'recent'

export const askRemote = ({ remotes }: Context, repository: Inspected, how: Asking) =>
  hasRemote(repository) ? remotes[how](repository) : null

/** Whether the change's pull request is merged or closed; null when it has none. Throws if the forge does not say. */
export async function isClosed(context: Context, repository: Inspected, change: Change): Promise<boolean | null> {
  if (!change.pullRequest || !hasRemote(repository)) return null
  const forge = await context.forges.open(repository)
  return (await forge.pullRequest(change.pullRequest.number)).state !== 'open'
}

interface Continuation {
  commit: string
  /** The remote's tip of the branch, if `commit` holds it. */
  shared: string | null
  warning: Problem | null
}

export type Start = Continuation & { change: Change }

/** Where a change continues, including what people added meanwhile. Null once it is merged, closed or deleted. */
export async function continuation(
  context: Context,
  upstream: Inspected,
  change: Change,
  found: Survey,
  closed: boolean | null,
): Promise<Continuation | null> {
  if (closed || !change.tip) return null
  const repository = atHead(upstream)
  const { git } = repository
  const { base } = found
  const { refs, heads } = await surveyHead(context, upstream, found)
  const seen = (heads ?? refs.tracking).get(change.branch)
  // Once the branch is shared, the person's own commits on it are theirs to push.
  const ours = change.pushed ? await commitOf(git, change.tip) : refs.local.get(change.local)
  const allPushed = change.pushed === change.tip
  const deleted = heads !== null && allPushed && !seen
  if (closed === null && (deleted || (ours && (await contains(git, base.commit, ours))))) return null

  let theirs = refs.tracking.get(change.branch)
  let warning: Problem | null = null
  try {
    if (heads && hasRemote(repository))
      theirs = seen && (await context.remotes.fetchBranch(repository, change.branch, seen))
  } catch (error) {
    warning = await staleWarning(repository, error)
  }
  if (theirs && ours && !(await isSameWork(repository, change, ours, theirs, base.commit))) theirs = undefined
  if (!theirs) return ours ? { commit: ours, shared: change.pushed, warning } : null
  // With nothing unpushed, the remote wins, even after a rebase that dropped commits on purpose.
  if (!ours || allPushed) return { commit: theirs, shared: theirs, warning }
  try {
    return { commit: await mergePushed(context, repository, change, ours, theirs), shared: theirs, warning }
  } catch (error) {
    return { commit: ours, shared: change.pushed, warning: toProblem(error) }
  }
}

/** Before the first push, a remote branch of the same name may be someone else's. */
export async function isSameWork({ git }: Inspected, change: Change, ours: string, theirs: string, base: string) {
  if (change.pushed || (await contains(git, theirs, ours))) return true
  const common = (await git.attempt(['merge-base', ours, theirs])).stdout.toString().trim()
  return common !== '' && !(await contains(git, base, common))
}

/** The change's base branch as this machine last saw it, if it did. */
export const baseTipOf = (repository: Inspected, refs: Refs, { baseBranch }: Change): string | undefined =>
  (hasRemote(repository) ? refs.tracking : refs.local).get(baseBranch)

/** Where `tip` leaves the newest of `bases`, and how much it has changed since. */
export async function measure({ git }: Inspected, tip: string, bases: (string | undefined)[]) {
  const { stdout } = await git.attempt(['merge-base', tip, ...bases.flatMap((base) => base ?? [])])
  const base = stdout.toString().trim() || (bases.find(Boolean) ?? tip)
  return { base, stat: await diffStat(git, base, tip) }
}
