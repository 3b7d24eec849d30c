import * as z from 'zod'
import { limits } from './limits.ts'
import { command, type Methods, number, Problem, text, texts } from './shape.ts'

/** What git would not merge by itself. */
export const Conflict = z.object({
  /** Two tasks that conflict with each other, or one that conflicts with its base. */
  taskIds: texts.min(1).max(2),
  /** The first of the files in conflict, and how many there are in all. */
  files: texts.max(limits.conflictFiles),
  fileCount: number,
  /** If set, this is not a conflict. It says why the conflicts of the one task in `taskIds` could not be worked out. */
  unknown: Problem.optional(),
})
export type Conflict = z.infer<typeof Conflict>

/** A conflict as the hub shows it, and only to those who can read all its `channelIds`. */
export const Collision = Conflict.extend({ id: text, channelIds: texts })
export type Collision = z.infer<typeof Collision>

export const ConflictOrder = z.object({
  /**
   * The open tasks on this machine. A task with a `stamp` is being worked on, and its files are read again whenever the
   * stamp changes. `head` is its commit on the forge.
   */
  own: z.array(z.object({ taskId: text, stamp: text.optional(), head: text.optional() })),
  /** Tasks that other machines have pushed. `beside` names a task on this machine that is in the same repository. */
  others: z.array(
    z.object({ taskId: text, beside: text, branch: text, baseBranch: text, head: text.regex(/^[0-9a-f]{40,64}$/) }),
  ),
})
export type ConflictOrder = z.infer<typeof ConflictOrder>

export const collisionCommands = {
  /** Works from what the machine has, and changes no repository or worktree. */
  findConflicts: command({ takes: ConflictOrder, gives: z.array(Conflict) }),
  /** Fetches these tasks' bases, and the heads that the machine lacks. What cannot be fetched is left out. */
  fetchHeads: command({ takes: ConflictOrder }),
  /**
   * Merges its base into a task that is at rest, and pushes that if all its work was pushed. It does nothing if the
   * merge is not clean, or the task's folder holds something that is not saved.
   */
  updateTask: command({ takes: z.object({ taskId: text }) }),
}
export type CollisionCommands = Methods<typeof collisionCommands>
