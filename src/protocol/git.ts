import type { Problem } from './problem.ts'

/** Where a channel's agents work. */
export interface Source {
  /** A repository, or a folder inside one, in which case agents start in that folder of their worktree. */
  folder: string
  setupCommand: string | null
}

export interface FolderListing {
  path: string
  parent: string | null
  home: string
  folders: { name: string; path: string; isRepository: boolean }[]
}

/** A folder that agents can work in. One that they cannot is refused with a problem instead. */
export interface FolderCheck {
  /** Absolute, with `~` and links resolved. */
  folder: string
  /** The top of its repository. */
  root: string
  defaultBranch: string
  /** The remote's address without any credentials; null when there is none and work stays local. */
  remote: string | null
}

/** A task's work as another host last pushed it, for a run to go on from. */
export interface Handed {
  branch: string
  baseBranch: string
  pullRequest: PullRequest | null
}

/** A worktree that is ready for a run. */
export interface Workspace {
  worktree: string
  /** Where the agent starts: the worktree, or the channel's subfolder in it. */
  cwd: string
  /** The worktree's own git directory. */
  gitDir: string
  /** The bare repository that it borrows objects from, which nothing in it may write to. */
  store: string
  /** The person's checkout, which nothing may write to. */
  root: string
  branch: string
  baseBranch: string
  /** The commit that the run starts from. */
  commit: string
  /** Whether the branch carries earlier runs' work. */
  continued: boolean
  /** Something that the reader should know although the run goes on, such as a base that may be old. */
  warning: Problem | null
}

/** Why a push is held for the owner. A finding never contains the secret itself. */
export interface Finding {
  /** `local-file`: the agent committed what `.worktreeinclude` or the setup command brought. */
  kind: 'secret' | 'large-file' | 'ci-config' | 'local-file' | 'conflict' | 'many-files'
  path: string
  /** The name of a secret that Thorp knows, the scanner's rule, the file's size, or the number of files. */
  note: string
}

export interface DiffStat {
  files: number
  additions: number
  deletions: number
}

export interface PullRequest {
  number: number
  url: string
}

export interface PullRequestStatus extends PullRequest {
  state: 'open' | 'merged' | 'closed'
  branch: string
  /** The commit that its branch is at. */
  head: string
}

/** How far a run's change got. */
export interface Publication {
  /** `none`: the run changed nothing. */
  state: 'none' | 'local' | 'held' | 'pushed' | 'opened'
  branch: string | null
  commit: string | null
  stat: DiffStat | null
  pullRequest: PullRequest | null
  findings: Finding[]
  /** Why it got no further; null when it went as far as it was meant to. */
  problem: Problem | null
}

/** What saving a run's work came to. */
export interface SavedWork extends Publication {
  /** Where work was kept that is not on the task's branch, such as a stash. */
  notes: Problem[]
}

export interface Diff {
  /** A unified diff. */
  patch: string
  truncated: boolean
}
