import type { PullRequest, PullRequestStatus } from './git.ts'
import type { Problem } from './problem.ts'

export const mergeMethods = ['merge', 'squash', 'rebase', 'rebase-merge', 'fast-forward-only'] as const
export type MergeMethod = (typeof mergeMethods)[number]

/** `blocked`: a rule of the repository is not met. `unknown`: the forge has not worked it out, or does not say. */
export type Mergeability = 'ready' | 'conflict' | 'blocked' | 'draft' | 'unknown'

/** A commit status, a check run or a pipeline's job. */
export interface PullCheck {
  /** Stays the same for one failure, and differs from commit to commit. */
  id: string
  name: string
  state: 'pending' | 'passed' | 'failed' | 'skipped'
  url: string | null
  text: string
}

export interface PullReview {
  id: string
  author: string
  /** `self` is the account that the host is signed in as. `other` is anyone not known to have write access. */
  standing: 'self' | 'writer' | 'other'
  verdict: 'approved' | 'changes' | 'comment'
  url: string | null
  text: string
  comments: { path: string; line: number | null; text: string }[]
}

/** A pull request as its forge has it. Every name and text in it is untrusted. */
export interface PullSight extends PullRequestStatus {
  mergeability: Mergeability
  /** Of its head. */
  checks: PullCheck[]
  /** Oldest first. */
  reviews: PullReview[]
  /** Why some of the checks or reviews are missing. */
  gap: Problem | null
}

/** What a task and its runs carry of their pull request. */
export interface PullReport extends PullRequest {
  /** `unknown` until the forge has answered once. */
  state: PullRequestStatus['state'] | 'unknown'
  head: string | null
  mergeability: Mergeability
  checks: Record<PullCheck['state'], number>
  /** Reviewers, by their latest verdict. */
  reviews: Record<PullReview['verdict'], number>
  /** How many failed checks and reviews have not been handed over. */
  waiting: number
  /** The agent that they go to: the last one to push. */
  handle: string
  /** Why this may be out of date or incomplete. */
  problem: Problem | null
  changedAt: number
}

/** Where a check or a review stands with the agent; null for one that asks for nothing. */
export type Handing = 'waiting' | 'handed' | null

export interface PullDetails {
  report: PullReport
  checks: (PullCheck & { handing: Handing })[]
  reviews: (PullReview & { handing: Handing })[]
}

/** One of a task's pull requests. It has more than one only if the earlier ones were merged or closed. */
export interface PullOfTask {
  taskId: string
  number: number
}

/** Hub to host. */
export interface PullCommands {
  /** As the forge has it now. */
  pullRequest(command: PullOfTask): Promise<PullRequestStatus>
  /** With its checks and reviews. `forgeRateLimited` says in `seconds` when to ask again. */
  lookAtPull(command: PullOfTask): Promise<PullSight>
  /** The ways of merging that its repository allows, the usual one first. */
  mergeMethods(command: PullOfTask): Promise<MergeMethod[]>
  /** Merges it, unless its head is no longer this commit. */
  merge(command: PullOfTask & { commit: string; method?: MergeMethod }): Promise<void>
  /** Removes what a merged or closed one no longer needs. `held` are the worktrees that sessions are in. */
  cleanUpPull(command: PullOfTask & { held: string[] }): Promise<CleanUp>
}

export interface CleanUp {
  /** The worktrees that are gone. */
  removed: string[]
  /** Something is still in use, so it is worth asking again. */
  waiting: boolean
}
