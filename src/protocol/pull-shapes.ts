import * as z from 'zod'
import { PullRequest, PullRequestStatus } from './git.ts'
import { mergeMethods } from './pulls.ts'
import { command, flag, type Methods, number, Problem, text, texts, time } from './shape.ts'

export const MergeMethod = z.enum(mergeMethods)
export type MergeMethod = z.infer<typeof MergeMethod>

/** `blocked`: a rule of the repository is not met. `unknown`: the forge has not worked it out, or does not say. */
export const Mergeability = z.enum(['ready', 'conflict', 'blocked', 'draft', 'unknown'])
export type Mergeability = z.infer<typeof Mergeability>

/** A commit status, a check run or a pipeline's job. */
export const PullCheck = z.object({
  /** Stays the same for one failure, and differs from commit to commit. */
  id: text,
  name: text,
  state: z.enum(['pending', 'passed', 'failed', 'skipped']),
  url: text.nullable(),
  text,
  /** The end of a failed job's log, where the forge keeps one. */
  log: text.optional(),
})
export type PullCheck = z.infer<typeof PullCheck>

export const PullReview = z.object({
  id: text,
  author: text,
  /** `self` is the account that the host is signed in as. `other` is anyone not known to have write access. */
  standing: z.enum(['self', 'writer', 'other']),
  verdict: z.enum(['approved', 'changes', 'comment']),
  url: text.nullable(),
  text,
  comments: z.array(z.object({ path: text, line: number.nullable(), text })),
  /** A plain comment on the pull request. It goes to the agent only when a person picks it. */
  plain: flag.optional(),
})
export type PullReview = z.infer<typeof PullReview>

/** What there is to say about a merge, beyond its mergeability. */
const MergeFacts = z.object({
  /** The first hundred files that conflict with its base. */
  conflicts: texts.optional(),
  /** The forge says that its branch lacks commits of its base. */
  behind: flag.optional(),
  /** Its base takes merges only through a queue, or it is in that queue. */
  queue: z.enum(['required', 'queued']).optional(),
  /** The forge can be told, or has been told, to merge it once the repository's rules are met. */
  autoMerge: z.enum(['available', 'on']).optional(),
})
export type MergeFacts = z.infer<typeof MergeFacts>

/** A pull request as its forge has it. Every name and text in it is untrusted. */
export const PullSnapshot = PullRequestStatus.extend({
  mergeability: Mergeability,
  ...MergeFacts.shape,
  /** Of its head. */
  checks: z.array(PullCheck),
  /** Oldest first, and then the plain comments. */
  reviews: z.array(PullReview),
  /** Why some of the checks or reviews are missing. */
  gap: Problem.nullable(),
})
export type PullSnapshot = z.infer<typeof PullSnapshot>

/** The summary of a pull request that its task and runs carry. */
export const PullReport = PullRequest.extend({
  /** `unknown` until the forge has answered once. */
  state: z.enum([...PullRequestStatus.shape.state.options, 'unknown']),
  head: text.nullable(),
  /** `head` has just been pushed, and the forge has yet to report on it. */
  justPushed: flag.optional(),
  mergeability: Mergeability,
  ...MergeFacts.shape,
  checks: z.record(PullCheck.shape.state, number),
  /** Reviewers, by their latest verdict. */
  reviews: z.record(PullReview.shape.verdict, number),
  /** How many failed checks and reviews have not been handed over. */
  waiting: number,
  /** The agent that failed checks and reviews are handed to: the last one that pushed. */
  handle: text,
  /** Why this may be out of date or incomplete. */
  problem: Problem.nullable(),
  changedAt: time,
})
export type PullReport = z.infer<typeof PullReport>

/** Whether a check or a review has been handed to the agent. Null for one that needs no work. */
export const Handing = z.enum(['waiting', 'handed']).nullable()
export type Handing = z.infer<typeof Handing>

export const PullDetails = z.object({
  report: PullReport,
  checks: z.array(PullCheck.extend({ handing: Handing })),
  reviews: z.array(PullReview.extend({ handing: Handing })),
})
export type PullDetails = z.infer<typeof PullDetails>

/** One of a task's pull requests. It has more than one only if the earlier ones were merged or closed. */
export const PullOfTask = z.object({
  taskId: text,
  number,
})
export type PullOfTask = z.infer<typeof PullOfTask>

export const CleanUp = z.object({
  /** The worktrees that are gone. */
  removed: texts,
  /** Something is still in use, so it is worth asking again. */
  waiting: flag,
})
export type CleanUp = z.infer<typeof CleanUp>

/** Hub to host. */
export const pullCommands = {
  /** As the forge has it now. */
  pullRequest: command({ takes: PullOfTask, gives: PullRequestStatus }),
  /** With its checks and reviews. `forgeRateLimited` says in `seconds` when to ask again. */
  lookAtPull: command({ takes: PullOfTask, gives: PullSnapshot }),
  /** The ways of merging that its repository allows, the usual one first. */
  mergeMethods: command({ takes: PullOfTask, gives: z.array(MergeMethod) }),
  /**
   * Merges the pull request, unless its head is no longer this commit. With `auto`, the forge does so once its rules
   * are met.
   */
  merge: command({ takes: PullOfTask.extend({ commit: text, method: MergeMethod.optional(), auto: flag.optional() }) }),
  /** Takes it out of the merge queue, and turns auto-merge off. */
  cancelMerge: command({ takes: PullOfTask }),
  /** Pushes a merge of its base to its branch, unless the two conflict. Gives the branch's tip. */
  updateBranch: command({ takes: PullOfTask, gives: z.object({ commit: text }) }),
  markDraft: command({ takes: PullOfTask }),
  /** Closes it without a merge, if it is open. */
  closePull: command({ takes: PullOfTask }),
  /** Removes what a merged or closed one no longer needs. `held` are the worktrees that sessions are in. */
  cleanUpPull: command({ takes: PullOfTask.extend({ held: texts }), gives: CleanUp }),
}
export type PullCommands = Methods<typeof pullCommands>
