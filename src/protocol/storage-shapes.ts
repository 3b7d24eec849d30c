import * as z from 'zod'
import { Conversation } from './provider-shapes.ts'
import { Usage } from './session-events.ts'
import { command, type Methods, number, Problem, text, texts } from './shape.ts'

/** A folder that Thorp made for agents to work in, as its host sees it. */
export const DiskWorktree = z.object({
  path: text,
  /** The checkout that it belongs to. */
  repo: text.nullable(),
  /** `unknown`: Thorp has no record of the folder. */
  purpose: z.enum(['run', 'spare', 'terminal', 'unknown']),
  /** The run that used it last. */
  runId: text.nullable(),
  branch: text.nullable(),
  bytes: number.nullable(),
  /** The first few paths of changes that are in no commit, and how many there are. */
  unsaved: z.object({ count: number, paths: texts }),
  /** How many of its commits no remote has. */
  unpushed: number,
  /** Why it may not be removed; null if it may. */
  kept: Problem.nullable(),
})
export type DiskWorktree = z.infer<typeof DiskWorktree>

/** A local branch that Thorp made, whose work no remote has. */
export const UnpushedBranch = z.object({
  repo: text,
  branch: text,
  commits: number,
})
export type UnpushedBranch = z.infer<typeof UnpushedBranch>

export const StoredWorktree = DiskWorktree.omit({ purpose: true }).extend({
  hostId: text,
  purpose: z.enum([...DiskWorktree.shape.purpose.options, 'resident']),
  /** The agent of its run. */
  handle: text.nullable(),
})
export type StoredWorktree = z.infer<typeof StoredWorktree>

export const Storage = z.object({
  /** Largest first. */
  worktrees: z.array(StoredWorktree),
  branches: z.array(UnpushedBranch.extend({ hostId: text })),
})
export type Storage = z.infer<typeof Storage>

export const Cleaning = z.object({
  removed: z.array(StoredWorktree),
  kept: z.array(StoredWorktree),
})
export type Cleaning = z.infer<typeof Cleaning>

/** Hub to host, about what is on its disk. */
export const storageCommands = {
  listStorage: command({ gives: z.object({ worktrees: z.array(DiskWorktree), branches: z.array(UnpushedBranch) }) }),
  /**
   * Checks again, and removes the worktree if it still belongs to that run and holds no unsaved work. Otherwise says
   * why not.
   */
  cleanWorktree: command({ takes: DiskWorktree.pick({ path: true, runId: true }), gives: Problem.nullable() }),
  recordedUsage: command({ takes: Conversation, gives: Usage.nullable() }),
}
export type StorageCommands = Methods<typeof storageCommands>
