import { existsSync, mkdirSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import type { DiffStat, Finding, Publication, PullRequest, Workspace } from '../../protocol/git.ts'
import type { Policy } from '../../protocol/policy.ts'
import { type Problem, ProblemError } from '../../protocol/problem.ts'
import type { Location } from '../git/repository.ts'
import { isUnder } from '../os/paths.ts'
import { table } from './table.ts'

/** What `.worktreeinclude` and the setup command put into a worktree. Paths are raw. */
export interface SetupFiles {
  /** Folders end in a slash. */
  ignored: string[]
  /** Untracked files, each with its stamp. */
  added: Record<string, string>
  /** Tracked files, each with its blob afterwards, or '' if it is no longer a plain file. */
  edited: Record<string, string>
}

/** What a template holds. Paths are from its top. */
export interface Template {
  folders: string[]
  /** The files and links that name the template's folder, and must name its own in each copy. */
  relocated: string[]
  /** What each worktree still runs of the setup command, or ''. */
  rest: string
}

/** A worktree that Thorp made, by its path. Its location is that of the person's repository. */
export interface Worktree extends Location {
  path: string
  /** Its own `.git`. That of a linked worktree lies in the person's repository. */
  gitDir: string
  /** The store that it borrows objects from. A linked worktree has none. */
  store?: string
  /** Identifies the source that it was set up for. */
  sourceKey: string
  /**
   * `scrap` holds no work, and is removed at the next start. `working` lasts from prepare until save. One that is left
   * `switching` was cut off between two commits, so its files say nothing about either. A `template` has only packages.
   */
  role: 'scrap' | 'template' | 'spare' | 'working' | 'saved' | 'switching'
  /** The commit that it was set up on. */
  commit: string
  /** The commit that Thorp last checked out or saved there. */
  head?: string
  /** The task's branch in its git directory, and the commit at which Thorp last left that. */
  branch?: { name: string; commit: string }
  /** It has the files of somebody else's fork. */
  isStrangers?: boolean
  /** Its branch was reset for a commit hook, and is not where this record says. */
  isRewound?: true
  /** What its other refs pointed at when they were last accounted for. */
  accounted?: string[]
  setup: SetupFiles
  /** Stands for the inputs of the install that its setup began with. */
  installKey?: string
  /** That was all of its setup, and took nothing from its sources. */
  onlyInstalled?: boolean
  template?: Template
  /** The files copied from the checkout, each with its stamp there. */
  included: Record<string, string>
  /** The stamp of each copy. */
  copies?: Record<string, string>
  fingerprint?: string
  /** When a run or a warm-up last needed it, in epoch milliseconds. */
  usedAt?: number
  /** Its size, if that was measured since it was last used. */
  bytes?: number
  /** The run that used it last. */
  runId?: string
}

/** One branch and pull request of a task. A task gets a new change after a merge or close. */
export interface Change extends Location {
  id: string
  /** The name that further names are numbered from. */
  stem: string
  /** Set once the stem comes from the change's work. */
  named?: true
  /** A person chose its name. */
  renamed?: true
  /** The channel's pattern for its name, and the stem that it would have without one. */
  pattern?: string
  plainStem?: string
  /** Set if its branch was there before the task, with its author if that is not the person. */
  existing?: { author?: string; isDefault?: boolean }
  /** The name on the remote. */
  branch: string
  /** The local branch. It differs from `branch` once the person has taken that one over. */
  local: string
  baseBranch: string
  /** The last saved commit; null until there is work. */
  tip: string | null
  /** Where `tip` leaves the base branch, and their difference. */
  base?: string
  stat?: DiffStat
  /** The last saved commit that reached the remote. */
  pushed: string | null
  /** The last commit that the commit hooks accepted. */
  accepted?: string
  /** Thorp's own commits since then. A later title may still reword them. */
  provisional?: string[]
  /** The last saved commit whose work the remote has only as other commits, as after a squash merge. */
  copiedUpTo?: string
  /** The commit at which the person asked for a merge that the forge will make later. */
  mergeLaterAt?: string
  /** The remote branch that a push of this change created. */
  madeBranch?: string
  /** The last commit that was held, and why. */
  held?: { commit: string; findings: Finding[] }
  /** A held commit that its owner has approved. */
  released?: string
  pullRequest: PullRequest | null
  /** The numbers of those that ended while it had work to push. */
  earlierPulls?: number[]
  /** Raw paths of setup files that an agent committed itself. */
  committedSetupFiles: string[]
  /** Raw paths that `tip` has from one side of a conflict which nobody resolved. */
  unresolved?: string[]
  /** The local branches that hold what its agents left beside it. */
  sideBranches?: string[]
}

export interface Run {
  id: string
  taskId: string
  changeId: string
  /** The remote's tip of the branch, if the run started with it. */
  shared: string | null
  workspace: Workspace
  /** What its agent may do, as this machine has checked it. */
  policy?: Policy
  /** Whether `prepare` got to its end. */
  ready: boolean
  saved?: Publication
  /** Where `save` has kept what is not on the branch. */
  notes?: Problem[]
}

/** Digests of the repository's sensitive settings, by key. */
interface Trust {
  trusted: Record<string, string>
  suspect: Record<string, string>
}

const RENAMED = { lineId: 'changeId', brought: 'setup', committedBrought: 'committedSetupFiles', wantedAt: 'usedAt' }

export function openRecords(stateDir: string) {
  const at = (name: string) => join(stateDir, name)
  mkdirSync(at('indexes'), { recursive: true, mode: 0o700 })
  // The folder's name in version 1.
  if (existsSync(at('lines')) && !existsSync(at('changes'))) renameSync(at('lines'), at('changes'))
  return {
    /** The folders for index files and the like, which agents must not reach. */
    indexes: at('indexes'),
    scratch: at('scratch'),
    worktrees: table<Worktree>(at('worktrees'), RENAMED),
    tasks: table<{ changeId: string; runId: string }>(at('tasks'), RENAMED),
    changes: table<Change>(at('changes'), RENAMED),
    runs: table<Run>(at('runs'), RENAMED),
    /** Which change each branch name was given to, so that a deleted branch's name is never reused for other work. */
    names: table<{ changeId: string }>(at('names'), RENAMED),
    /** By task, the ranges of the diffs that it has shown, oldest first. */
    ranges: table<string[]>(at('ranges')),
    trust: table<Trust>(at('trust')),
    /** The projects that the person cannot write to, and has agreed to open pull requests in. */
    proposed: table<{ page: string }>(at('proposed')),
  }
}

export type Records = ReturnType<typeof openRecords>

export function findRun(records: Records, runId: string): { run: Run; change: Change } {
  const run = records.runs.get(runId)
  const change = run && records.changes.get(run.changeId)
  if (!run || !change) throw new ProblemError('runUnknown')
  return { run, change }
}

/** A task's last run on this machine, with its change. */
export function findTask(records: Records, taskId: string) {
  const task = records.tasks.get(taskId)
  return task && findRun(records, task.runId)
}

/** The worktree of a run, unless it was removed or has gone on to another run. */
export function worktreeOf({ worktrees }: Records, run: Run): Worktree | undefined {
  const worktree = worktrees.get(run.workspace.worktree)
  return worktree?.runId === run.id && (worktree.role === 'working' || worktree.role === 'saved') ? worktree : undefined
}

/** The worktree that a folder is in. */
export const worktreeAt = ({ worktrees }: Records, folder: string): Worktree | undefined =>
  worktrees.all().find(({ path }) => isUnder(path, folder))

/** The task that has a worktree now. */
export function taskIn({ worktrees, runs }: Records, path: string): string | undefined {
  const runId = worktrees.get(path)?.runId
  return runId && runs.get(runId)?.taskId
}
