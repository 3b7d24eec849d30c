import { type Problem, toProblem } from '../../protocol/problem.ts'
import { redact } from '../git/address.ts'
import { type Base, commitOf, contains, type Heads, knownBase, type Refs } from '../git/refs.ts'
import { hasRemote, type RemoteView } from '../git/remotes.ts'
import { type Location, remoteUrl } from '../git/repository.ts'
import type { Context } from './context.ts'
import type { Reading } from './foresight.ts'
import { mergePushed } from './merge.ts'
import type { Line, Records } from './records.ts'
import type { Inspected } from './trust.ts'

export interface Survey {
  base: Base
  refs: Refs
  /** The remote's branches; null when there is no remote or it did not answer. */
  heads: Heads | null
  warning: Problem | null
}

async function staleWarning(repository: Inspected, error: unknown): Promise<Problem> {
  const remote = redact(await remoteUrl(repository, repository.remote ?? ''))
  return { code: 'baseMayBeOld', params: { remote }, detail: toProblem(error).detail }
}

/** The default branch and the other branches, as far as the remote has answered. */
export async function survey({ repository, refs }: Reading, asked: Promise<RemoteView | null> | null): Promise<Survey> {
  try {
    const view = await asked
    return { refs, base: view?.base ?? knownBase(repository, refs), heads: view?.heads ?? null, warning: null }
  } catch (error) {
    return { refs, base: knownBase(repository, refs), heads: null, warning: await staleWarning(repository, error) }
  }
}

/** The line that a task's next run may go on with: one that has work, in this repository. */
export function openLine({ tasks, lines }: Records, taskId: string, { commonGitDir }: Location): Line | null {
  const last = tasks.get(taskId)
  const line = last && lines.get(last.lineId)
  return line?.tip && line.commonGitDir === commonGitDir ? line : null
}

export const askRemote = ({ remotes }: Context, repository: Inspected, how: 'look' | 'recent') =>
  hasRemote(repository) ? remotes[how](repository) : null

/** Whether the line's pull request is merged or closed; null when it has none, or the forge does not say. */
export async function isClosed(context: Context, repository: Inspected, line: Line): Promise<boolean | null> {
  if (!line.pullRequest || !hasRemote(repository)) return null
  const { number } = line.pullRequest
  return context.forges
    .open(repository)
    .then(async (forge) => (await forge.pullRequest(number)).state !== 'open')
    .catch(() => null)
}

interface Continuation {
  commit: string
  /** The remote's tip of the branch, if `commit` holds it. */
  shared: string | null
  warning: Problem | null
}

export type Start = Continuation & { line: Line }

/** Where a line goes on, with what people added meanwhile. Null once it is merged, closed or deleted. */
export async function continuation(
  context: Context,
  repository: Inspected,
  line: Line,
  { base, refs, heads }: Survey,
  closed: boolean | null,
): Promise<Continuation | null> {
  const { git } = repository
  if (closed || !line.tip) return null
  const seen = (heads ?? refs.tracking).get(line.branch)
  // Once the branch is shared, the person's own commits on it are theirs to push.
  const ours = line.pushed ? await commitOf(git, line.tip) : refs.local.get(line.local)
  const allPushed = line.pushed === line.tip
  const deleted = heads !== null && allPushed && !seen
  if (closed === null && (deleted || (ours && (await contains(git, base.commit, ours))))) return null

  let theirs = refs.tracking.get(line.branch)
  let warning: Problem | null = null
  try {
    if (heads && hasRemote(repository))
      theirs = seen && (await context.remotes.fetchBranch(repository, line.branch, seen))
  } catch (error) {
    warning = await staleWarning(repository, error)
  }
  if (theirs && ours && !(await isSameWork(repository, line, ours, theirs, base.commit))) theirs = undefined
  if (!theirs) return ours ? { commit: ours, shared: line.pushed, warning } : null
  // With nothing unpushed the remote is the truth, also after a rebase that dropped commits on purpose.
  if (!ours || allPushed) return { commit: theirs, shared: theirs, warning }
  try {
    return { commit: await mergePushed(context, repository, line, ours, theirs), shared: theirs, warning }
  } catch (error) {
    return { commit: ours, shared: line.pushed, warning: toProblem(error) }
  }
}

/** Before the first push, a remote branch of the same name may be someone else's. */
export async function isSameWork({ git }: Inspected, line: Line, ours: string, theirs: string, base: string) {
  if (line.pushed || (await contains(git, theirs, ours))) return true
  const common = (await git.attempt(['merge-base', ours, theirs])).stdout.toString().trim()
  return common !== '' && !(await contains(git, base, common))
}
