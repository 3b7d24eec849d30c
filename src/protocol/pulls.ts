import type { PullRequestStatus } from './git.ts'

/** A pull request as it was last seen on its forge. */
export type PullReport = PullRequestStatus

/** Hub to host, about the pull request of a run's branch. */
export interface PullCommands {
  /** As the forge has it now. */
  pullRequest(command: { runId: string }): Promise<PullRequestStatus>
  /** Merges it, unless its head is no longer this commit. */
  merge(command: { runId: string; commit: string }): Promise<void>
}
