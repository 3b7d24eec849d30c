// Finds a branch or pull request that a task is to continue.

import type { Found } from '../../protocol/branch-shapes.ts'
import { isBranchName, pullNamedBy } from '../../protocol/branches.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { oneLine } from '../../protocol/text.ts'
import { unlessUnknown } from '../forges/index.ts'
import { redact } from '../git/address.ts'
import { atHead, forNewWork, isForked, withFork } from '../git/fork.ts'
import { type Connected, hasRemote } from '../git/remotes.ts'
import { type Fork, remoteUrl } from '../git/repository.ts'
import type { Context } from './context.ts'
import type { Inspected } from './trust.ts'

const REPOSITORY_PATH = /^\w[\w.-]*(\/(?!\.+(\/|$))[\w.-]+)+$/

/** The path of the person's own fork on its forge. */
export const forkPathOf = async ({ forges }: Context, repository: Connected): Promise<string | undefined> =>
  isForked(repository) ? (await forges.open(atHead(repository))).path : undefined

const unforked = ({ remote, fork }: Connected): Fork | undefined => fork && { upstream: remote, remote }

/** A pull request, with the remote that its branch is on. */
export async function locatePull(context: Context, repository: Connected, number: number) {
  const forge = await context.forges.open(repository)
  const [status, origin] = await Promise.all([forge.pullRequest(number), forge.originOf(number)])
  const found = { ...status, ...origin, isDefault: origin.fork?.defaultBranch === status.branch }
  const path = origin.fork?.path
  if (path === undefined || status.state !== 'open') return { ...found, fork: unforked(repository) }
  const own = forNewWork(repository)
  if (path.toLowerCase() === (await forkPathOf(context, own))?.toLowerCase()) return { ...found, fork: own.fork }
  if (!REPOSITORY_PATH.test(path)) throw new ProblemError('branchMissing', { branch: oneLine(status.branch, 200) })
  // The fork's address is derived from the repository's own, so no address from the forge is trusted.
  const home = redact(await remoteUrl(repository, repository.remote))
  const url = `${home.slice(0, home.lastIndexOf(forge.path))}${path}.git`
  return { ...found, fork: { upstream: repository.remote, remote: `thorp-pull-${number}`, url } }
}

/** Where a branch is: in the person's fork if that has it, and else upstream. */
export async function locateBranch(context: Context, repository: Connected, branch: string): Promise<Fork | undefined> {
  const isInFork = isForked(repository) && (await context.remotes.listHeads(atHead(repository))).has(branch)
  return isInFork ? repository.fork : unforked(repository)
}

/** The open pull request of a branch. A remote with no known forge has none. */
async function pullOfBranch(context: Context, repository: Connected, branch: string): Promise<number | undefined> {
  const forge = await unlessUnknown(context.forges.open(repository))
  return (await forge?.findPullRequest(branch, await forkPathOf(context, repository)))?.number
}

/** `from` is a branch, or a pull request's link or number. `channelBase` is the channel's own base, if it has one. */
export async function findExisting(
  context: Context,
  repository: Inspected,
  from: string,
  channelBase?: string,
): Promise<Found> {
  const link = oneLine(from, 200)
  if (!hasRemote(repository)) throw new ProblemError('branchMissing', { branch: link })
  const { base } = await context.remotes.look(repository)
  function refuseBase(branch: string): void {
    if ([base?.branch, channelBase].includes(branch)) throw new ProblemError('branchIsBase', { branch })
  }
  const named = pullNamedBy(from)
  if (named?.page && !(await context.forges.open(repository)).hasPage(named.page))
    throw new ProblemError('notOurPull', { link })
  let number = named?.number
  if (number === undefined) {
    if (!isBranchName(from)) throw new ProblemError('branchNameInvalid', { branch: link })
    refuseBase(from)
    const place = withFork(repository, await locateBranch(context, repository, from))
    const isThere = (await context.remotes.listHeads(atHead(place))).has(from)
    if (!isThere || !base) throw new ProblemError('branchMissing', { branch: from })
    number = await pullOfBranch(context, place, from)
    if (!number) return { branch: from, baseBranch: channelBase ?? base.branch, pullRequest: null, isStrangers: false }
  }
  const { state, url, branch, baseBranch, fork } = await locatePull(context, repository, number)
  if (state !== 'open') throw new ProblemError('pullRequestEnded', { number, state })
  if (!fork?.url) refuseBase(branch)
  return { branch, baseBranch, pullRequest: { number, url }, isStrangers: fork?.url !== undefined }
}
