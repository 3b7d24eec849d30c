import { type Problem, toProblem } from '../../protocol/problem.ts'
import { redact } from '../git/address.ts'
import { type Base, commitOf, contains, type Heads, knownBase, type Refs, readRefs } from '../git/refs.ts'
import { hasRemote } from '../git/remotes.ts'
import { remoteUrl } from '../git/repository.ts'
import type { Context } from './context.ts'
import { mergePushed } from './merge.ts'
import type { Line } from './records.ts'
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

/** The default branch and the other branches, as fresh as `how` asks and the remote allows. */
export async function survey(context: Context, repository: Inspected, how: 'look' | 'recent'): Promise<Survey> {
  const asked = hasRemote(repository) ? context.remotes[how](repository) : null
  const [refs, [view]] = await Promise.all([readRefs(repository), Promise.allSettled([asked])])
  if (view.status === 'rejected') {
    return {
      refs,
      base: knownBase(repository, refs),
      heads: null,
      warning: await staleWarning(repository, view.reason),
    }
  }
  return {
    refs,
    base: view.value?.base ?? knownBase(repository, refs),
    heads: view.value?.heads ?? null,
    warning: null,
  }
}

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
