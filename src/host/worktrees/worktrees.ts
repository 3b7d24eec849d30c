import type { Diff, Handed, Publication, Source, Workspace } from '../../protocol/git.ts'
import type { PullCommands } from '../../protocol/pulls.ts'
import type { Context } from './context.ts'

export interface PrepareOrder {
  runId: string
  /** Runs with one task id share a branch and its pull request. The caller makes them take turns. */
  taskId: string
  source: Source
  /** Opens the branch's name. */
  handle: string
  /** A worktree that an earlier run left and the caller still holds. It is used again if it is sound. */
  reuse?: string
  /** Set when the task's last work was pushed by another host. */
  handed?: Handed
}

export interface PublishOrder {
  runId: string
  /** The agent's. Without one, the change gives it. */
  title: string
  body: string
  /** A commit that was held and that its owner has released. */
  released?: string
}

/** A worktree at the fetched tip, set up and waiting for the next run on its source. */
export type Spare = Pick<Workspace, 'worktree' | 'cwd' | 'commonGitDir' | 'gitDir' | 'root' | 'commit'>

/** The git side of runs. Every call is safe to repeat, also after a crash in the middle of it. */
type RunPulls = {
  [Name in keyof PullCommands]: (
    order: Omit<Parameters<PullCommands[Name]>[0], 'taskId' | 'number'> & { runId: string },
  ) => ReturnType<PullCommands[Name]>
}

export interface Worktrees {
  /** For looking at the worktrees; changing one goes through the calls below, which take turns. */
  context: Context
  /** Fetches, and readies the spare that the next `prepare` on this source takes. Cheap to repeat. */
  warm(source: Source): Promise<Spare>
  /** The same for a resident's worktree, which no `prepare` may be under way for. */
  warmResident(source: Source, worktree: string): Promise<void>
  /** Asks remote and forge about a task at rest, for its next run. False if it has no work to go on with. */
  warmTask(source: Source, taskId: string): Promise<boolean>
  /** The spare that `prepare` will give, unless the remote has moved or the spare fails its check. */
  likely(order: PrepareOrder): Promise<Spare | undefined>
  /** Throws a `ProblemError` and leaves no branch or folder behind when there can be no worktree. */
  prepare(order: PrepareOrder): Promise<Workspace>
  /**
   * Commits what the run left onto its branch, as `none` or `local`. A task's first work gives the branch its name.
   * It throws if the work could not be saved.
   */
  save(order: { runId: string; title: string }): Promise<Publication>
  /** Pushes a saved run and opens its pull request; needs no worktree. What stops it is the result's `problem`. */
  publish(order: PublishOrder): Promise<Publication>
  pulls: RunPulls
  /** What the run has changed so far, or changed in all. */
  diff(runId: string): Promise<Diff>
  /** Removes a worktree if all its work is on a named branch, and says whether it is gone. */
  remove(worktree: string): Promise<boolean>
  /** Stops background work; spares stay on disk for the next start. */
  close(): Promise<void>
}
