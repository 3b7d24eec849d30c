import type { PullRequest, PullRequestStatus } from '../../protocol/git.ts'
import type { MergeMethod, PullSnapshot } from '../../protocol/pulls.ts'
import type { Proposing } from './proposing.ts'

interface PullOrder {
  head: string
  base: string
  title: string
  body: string
  draft?: boolean
  /** The path of the repository that has `head`, if it is another. */
  fork?: string
}

/** One repository on a forge, signed in. Calls throw a `ProblemError` that names the cause. */
export interface Forge extends Proposing {
  /** The open one that comes from a branch of this repository, or of a `fork`. */
  findPullRequest(head: string, fork?: string): Promise<PullRequestStatus | undefined>
  /** Opens a pull request, or returns the one that is already open for `head`. */
  openPullRequest(order: PullOrder): Promise<PullRequest>
  pullRequest(number: number): Promise<PullRequestStatus>
  look(number: number): Promise<PullSnapshot>
  /** Whether an open pull request comes from this branch or goes into it. */
  needsBranch(branch: string): Promise<boolean>
  /** Those that the repository allows, the usual one first. */
  mergeMethods(): Promise<MergeMethod[]>
  /** Merges a pull request, or puts it in its base's merge queue, unless its head is no longer `commit`. */
  merge(number: number, commit: string, method: MergeMethod): Promise<void>
  autoMerge?: {
    /** Has the forge merge it once the repository's rules are met. */
    enable(number: number, commit: string, method: MergeMethod): Promise<void>
    /** Ends that, and takes it out of the merge queue. */
    cancel(number: number): Promise<void>
  }
}

export const isWebAddress = (url: unknown): url is string => typeof url === 'string' && /^https?:\/\//.test(url)

export function checked(status: PullRequestStatus): PullRequestStatus {
  // The address becomes a link in the channel.
  if (!Number.isInteger(status.number) || !isWebAddress(status.url)) throw new Error('The forge sent no pull request.')
  return status
}

/** A call that failed may have gone through, or have lost to another that did. */
export async function openOnce(
  find: () => Promise<PullRequestStatus | undefined>,
  create: () => Promise<PullRequestStatus>,
): Promise<PullRequest> {
  const recover = async (error: unknown) => {
    const found = await find()
    if (!found) throw error
    return found
  }
  const { number, url } = (await find()) ?? (await create().catch(recover))
  return { number, url }
}
