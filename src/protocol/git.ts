import * as z from 'zod'
import { flag, number, Problem, text } from './shape.ts'

export const Branches = z.object({
  /** The channel's base, if that is not the default branch. */
  base: text.optional(),
  /** A task's own base. */
  taskBase: text.optional(),
  /** The channel's pattern for names. */
  branchName: text.optional(),
})
type Branches = z.infer<typeof Branches>

/** Where a channel's agents work. */
export interface Source extends Branches {
  /** A repository, or a folder inside one, in which case agents start in that folder of their worktree. */
  folder: string
  setupCommand: string | null
}

export const FolderListing = z.object({
  path: text,
  parent: text.nullable(),
  home: text,
  folders: z.array(z.object({ name: text, path: text, isRepository: flag })),
})
export type FolderListing = z.infer<typeof FolderListing>

/** A folder that agents can work in. One that they cannot is refused with a problem instead. */
export const FolderCheck = z.object({
  /** Absolute, with `~` and links resolved. */
  folder: text,
  /** The top of its repository. */
  root: text,
  defaultBranch: text,
  /** The remote's address without any credentials; null when there is none and work stays local. */
  remote: text.nullable(),
})
export type FolderCheck = z.infer<typeof FolderCheck>

export const PullRequest = z.object({
  number,
  url: text,
})
export type PullRequest = z.infer<typeof PullRequest>

/** A task's work as another host last pushed it, for a run to continue from. */
export const RemoteWork = z.object({
  branch: text,
  baseBranch: text,
  pullRequest: PullRequest.nullable(),
  /** The branch was there before the task. */
  existing: flag.optional(),
})
export type RemoteWork = z.infer<typeof RemoteWork>

/** How this repository describes its changes, as seen on the base branch. */
export const Conventions = z.object({
  /** The text that a pull request starts from. */
  template: text.nullable(),
  /** Of the latest commits, newest first. */
  subjects: z.array(text),
})
export type Conventions = z.infer<typeof Conventions>

/** A worktree that is ready for a run. */
export const Workspace = z.object({
  worktree: text,
  /** Where the agent starts: the worktree, or the channel's subfolder in it. */
  cwd: text,
  /** The worktree's own git directory. */
  gitDir: text,
  /** The bare repository that it borrows objects from, which nothing in it may write to. */
  store: text,
  /** The person's checkout, which nothing may write to. */
  root: text,
  branch: text,
  baseBranch: text,
  /** The commit that the run starts from. */
  commit: text,
  /** Whether the branch carries earlier runs' work. */
  continued: flag,
  /** Something that the reader should know although the run goes on, such as a base that may be old. */
  warning: Problem.nullable(),
  conventions: Conventions.optional(),
})
export type Workspace = z.infer<typeof Workspace>

/** Why a push is held for the owner. A finding never contains the secret itself. */
export const Finding = z.object({
  /**
   * `local-file`: the agent committed what `.worktreeinclude` or the setup command brought. The `path` of
   * `other-author` is a branch, and that of `first-proposal` a project. `guarded-branch`: a joined machine did not make
   * that branch for this task, or runs a setup command on it.
   */
  kind: z.enum([
    'secret',
    'large-file',
    'ci-config',
    'local-file',
    'conflict',
    'many-files',
    'other-author',
    'first-proposal',
    'guarded-branch',
  ]),
  path: text,
  /** The name of a secret that Thorp knows, the scanner's rule, the file's size, or the number of files. */
  note: text,
})
export type Finding = z.infer<typeof Finding>

export const DiffStat = z.object({
  files: number,
  additions: number,
  deletions: number,
})
export type DiffStat = z.infer<typeof DiffStat>

export const PullRequestStatus = PullRequest.extend({
  state: z.enum(['open', 'merged', 'closed']),
  branch: text,
  /** The commit that its branch is at. */
  head: text,
})
export type PullRequestStatus = z.infer<typeof PullRequestStatus>

/** How far a run's change got. */
export const Publication = z.object({
  /** `none`: the run changed nothing. */
  state: z.enum(['none', 'local', 'held', 'pushed', 'opened']),
  branch: text.nullable(),
  commit: text.nullable(),
  stat: DiffStat.nullable(),
  pullRequest: PullRequest.nullable(),
  findings: z.array(Finding),
  /** Why it got no further; null when it went as far as it was meant to. */
  problem: Problem.nullable(),
})
export type Publication = z.infer<typeof Publication>

/** The result of saving a run's work. */
export const SavedWork = Publication.extend({
  /** Where work was kept that is not on the task's branch, such as a stash. */
  notes: z.array(Problem),
})
export type SavedWork = z.infer<typeof SavedWork>

export const DiffFile = z.object({
  path: text,
  /** Differs from `path` after a rename. */
  oldPath: text,
  status: z.enum(['added', 'deleted', 'modified', 'renamed']),
  /** Changes whenever its content after the change does. */
  version: text,
  additions: number,
  deletions: number,
  binary: flag,
  /** Its `linguist-generated` attribute in the person's checkout, if it has one. */
  generated: flag.optional(),
})
export type DiffFile = z.infer<typeof DiffFile>

export const Diff = z.object({
  /** A unified diff. */
  patch: text,
  truncated: flag,
  /** For a task or a run: every file, also where the patch is cut short. */
  files: z.array(DiffFile).optional(),
  /** Identifies the two ends of the diff, for calls that fetch more of it. */
  range: text.optional(),
})
export type Diff = z.infer<typeof Diff>
