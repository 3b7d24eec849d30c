import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Publication, PullRequest, Workspace } from '../../protocol/git.ts'
import type { Problem } from '../../protocol/problem.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Location } from '../git/repository.ts'
import { table } from './table.ts'

/** What `.worktreeinclude` and the setup command put into a worktree. Paths are raw. */
export interface Brought {
  /** Folders end in a slash. */
  ignored: string[]
  /** Untracked files, each with its stamp. */
  added: Record<string, string>
  /** Tracked files, each with its blob afterwards, or '' if it is no longer a plain file. */
  edited: Record<string, string>
}

/** A worktree that Thorp made, by its path. */
export interface Tree extends Location {
  path: string
  gitDir: string
  /** Stands for the source that it was set up for. */
  sourceKey: string
  /** `scrap` holds no work, and is removed at the next start. `working` lasts from prepare until save. */
  role: 'scrap' | 'spare' | 'working' | 'saved'
  /** The commit that it was set up on. */
  commit: string
  brought: Brought
  /** The files copied from the checkout, each with its stamp there. */
  included: Record<string, string>
  seal?: string
  /** When a spare was last asked for, in epoch milliseconds. */
  wantedAt?: number
  runId?: string
}

/** One branch and pull request of a task. A task gets a new line after a merge or close. */
export interface Line extends Location {
  id: string
  /** The name that further names are numbered from. */
  stem: string
  /** Set once the stem comes from the line's work. */
  named?: true
  /** The name on the remote. */
  branch: string
  /** The local branch. It differs from `branch` once the person has taken that one over. */
  local: string
  baseBranch: string
  /** The last saved commit; null until there is work. */
  tip: string | null
  /** The last saved commit that reached the remote. */
  pushed: string | null
  pullRequest: PullRequest | null
  /** Raw paths of brought files that an agent committed itself. */
  committedBrought: string[]
}

export interface Run {
  id: string
  taskId: string
  lineId: string
  /** The remote's tip of the branch, if the run started with it. */
  shared: string | null
  workspace: Workspace
  /** Whether `prepare` got to its end. */
  ready: boolean
  saved?: Publication
  /** What `save` had to report, which stays true whatever `publish` achieves. */
  note?: Problem
  released?: string
  opened?: Publication
}

/** Digests of the repository's sensitive settings, by key. */
interface Trust {
  trusted: Record<string, string>
  suspect: Record<string, string>
}

export function openRecords(stateDir: string) {
  const indexes = join(stateDir, 'indexes')
  mkdirSync(indexes, { recursive: true, mode: 0o700 })
  return {
    /** The folder for index files that agents must not reach. */
    indexes,
    trees: table<Tree>(join(stateDir, 'worktrees')),
    tasks: table<{ lineId: string; runId: string }>(join(stateDir, 'tasks')),
    lines: table<Line>(join(stateDir, 'lines')),
    runs: table<Run>(join(stateDir, 'runs')),
    /** Which line a branch name was given to, so that a deleted branch's name never comes to mean other work. */
    names: table<{ lineId: string }>(join(stateDir, 'names')),
    trust: table<Trust>(join(stateDir, 'trust')),
  }
}

export type Records = ReturnType<typeof openRecords>

export function findRun(records: Records, runId: string): { run: Run; line: Line } {
  const run = records.runs.get(runId)
  const line = run && records.lines.get(run.lineId)
  if (!run || !line) throw new ProblemError('runUnknown')
  return { run, line }
}
