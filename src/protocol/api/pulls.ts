import * as z from 'zod'
import { FileContent, FilePart } from '../diff-shapes.ts'
import { Diff } from '../git.ts'
import { Message, Run } from '../model.ts'
import { MergeMethod, PullDetails } from '../pull-shapes.ts'
import { mergeMethods } from '../pulls.ts'
import { id, messageText, path } from '../schemas.ts'
import { call } from './call.ts'

const lineComment = z.object({
  path,
  line: z.int().min(1),
  /** The first line of a range that ends at `line`. */
  startLine: z.int().min(1).optional(),
  /**
   * The lines as they appear in the diff, with their `+` or `-`. A removed line has its number from before the change.
   */
  quote: z.string().optional(),
  text: messageText.min(1, 'A comment needs some text'),
})

export type LineComment = z.infer<typeof lineComment>

const commit = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[\da-f]{7,64}$/, "Give the commit's hash, with at least 7 digits")

/** Each `id` is that of a task, or of a run that opened the pull request or added to it. */
export const pulls = {
  /** As it was last seen. */
  get: call(PullDetails).input(z.object({ id })),
  /** Asks the forge now. If that fails, the report's `problem` says why. */
  refresh: call(PullDetails).input(z.object({ id })),
  /**
   * Wakes the agent with the failed checks and reviews that it has not been given yet, or only with those listed in
   * `items`.
   */
  handOver: call(Run).input(z.object({ id, items: z.array(id).min(1).max(1000).optional() })),
  /** Posts comments on a diff as one mention of its agent, in its thread. It needs no pull request. */
  comment: call(z.object({ message: Message, runs: z.array(Run) })).input(
    z.object({ id, comments: z.array(lineComment).min(1).max(200), key: id.optional() }),
  ),
  /** Marks a draft as ready for review. Only the task's owner can. */
  ready: call(PullDetails).input(z.object({ id })),
  mergeMethods: call(z.array(MergeMethod)).input(z.object({ id })),
  /**
   * Merges the pull request if its head is still `commit`. With `auto`, GitHub merges it once the repository's rules
   * are met. Only the task's owner can.
   */
  merge: call(PullDetails).input(
    z.object({ id, commit, method: z.enum(mergeMethods).optional(), auto: z.boolean().optional() }),
  ),
  /** Takes the pull request out of the merge queue, and turns auto-merge off. Only the task's owner can. */
  cancelMerge: call(PullDetails).input(z.object({ id })),
  /** Merges the base into the pull request's branch, unless they conflict. Only the task's owner can. */
  update: call(PullDetails).input(z.object({ id })),
  /** Wakes the agent to resolve the pull request's conflicts with its base. */
  resolve: call(Run).input(z.object({ id })),
  /** More of one file of a task's or a run's diff. It needs no pull request. */
  diffFile: call(FileContent).input(FilePart.extend({ id })),
  /**
   * What has changed between two diffs of a task or run, given by their ranges. `files` lists only those that the task
   * itself changed.
   */
  diffSince: call(Diff).input(z.object({ id, range: FilePart.shape.range, since: FilePart.shape.range })),
}
