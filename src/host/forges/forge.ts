import type { ForgeKind, PullRequest, PullRequestStatus } from '../../protocol/git.ts'

/** One repository on a forge, signed in. Calls throw a `ProblemError` that names the cause. */
export interface Forge {
  readonly kind: ForgeKind
  /** Opens a pull request, or returns the one that is already open for `head`. */
  openPullRequest(order: { head: string; base: string; title: string; body: string }): Promise<PullRequest>
  pullRequest(number: number): Promise<PullRequestStatus>
  /** Merges a pull request, unless its head is no longer `commit`. */
  merge(number: number, commit: string): Promise<void>
}
