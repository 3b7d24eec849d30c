import type { Conversation } from './link.ts'
import type { Problem } from './problem.ts'
import type { Usage } from './session-events.ts'

/** A folder that Thorp made for agents to work in, as its host sees it. */
export interface DiskWorktree {
  path: string
  /** The checkout that it belongs to. */
  repo: string | null
  /** `unknown`: Thorp has no record of the folder. */
  purpose: 'run' | 'spare' | 'terminal' | 'unknown'
  /** The run that used it last. */
  runId: string | null
  branch: string | null
  bytes: number | null
  /** The first few paths of changes that are in no commit, and how many there are. */
  unsaved: { count: number; paths: string[] }
  /** How many of its commits no remote has. */
  unpushed: number
  /** Why it may not be removed; null if it may. */
  kept: Problem | null
}

/** A local branch that Thorp made, whose work no remote has. */
export interface UnpushedBranch {
  repo: string
  branch: string
  commits: number
}

export interface StoredWorktree extends Omit<DiskWorktree, 'purpose'> {
  hostId: string
  purpose: DiskWorktree['purpose'] | 'resident'
  /** The agent of its run. */
  handle: string | null
}

export interface Storage {
  /** Largest first. */
  worktrees: StoredWorktree[]
  branches: (UnpushedBranch & { hostId: string })[]
}

export interface Cleaning {
  removed: StoredWorktree[]
  kept: StoredWorktree[]
}

export const bytesOf = (worktrees: StoredWorktree[]): number =>
  worktrees.reduce((all, { bytes }) => all + (bytes ?? 0), 0)

/** Hub to host, about what is on its disk. */
export interface StorageCommands {
  listStorage(): Promise<{ worktrees: DiskWorktree[]; branches: UnpushedBranch[] }>
  /** Looks again, and removes the worktree if it is still that run's and holds no work of its own; else says why not. */
  cleanWorktree(order: Pick<DiskWorktree, 'path' | 'runId'>): Promise<Problem | null>
  recordedUsage(conversation: Conversation): Promise<Usage | null>
}
