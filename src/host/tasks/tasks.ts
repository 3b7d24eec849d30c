import type { Found, Issue } from '../../protocol/branch-shapes.ts'
import type { CheckOrder, CheckResult } from '../../protocol/check-shapes.ts'
import type { CollisionCommands } from '../../protocol/collisions.ts'
import type { DiffCommands } from '../../protocol/diff-shapes.ts'
import type { Source, Workspace } from '../../protocol/git.ts'
import type { HostCommands } from '../../protocol/link.ts'
import type { PullCommands } from '../../protocol/pulls.ts'
import type { SetupProgress } from '../../protocol/setup-shapes.ts'
import type { readAdoption } from '../worktrees/adopt.ts'
import type { Context } from '../worktrees/context.ts'
import type { PrepareOrder } from '../worktrees/prepare.ts'

/** A worktree at the fetched tip, set up and waiting for the next run on its source. */
export type Spare = Omit<Workspace, 'branch' | 'baseBranch' | 'continued' | 'warning'>

/** The git side of tasks. Every call is safe to repeat, also after a crash in the middle of it. */
export interface Tasks {
  /** For reading the worktrees. To change one, use the calls below, which lock the task. */
  context: Context
  /** The link's commands that need no approval. */
  commands: Pick<
    HostCommands,
    | 'save'
    | 'saveTask'
    | 'change'
    | 'publish'
    | 'diff'
    | 'diffTask'
    | 'removeWorktree'
    | 'stopCheck'
    | 'renameBranch'
    | 'retarget'
    | 'markReady'
  > &
    PullCommands &
    CollisionCommands &
    DiffCommands
  /** Fetches, and readies the spare that the next `prepare` on this source takes. Cheap to repeat. */
  warm(source: Source): Promise<Spare>
  /** Fetches, and has the source's spares follow its base in the background. False if the remote does not answer. */
  followBase(source: Source): Promise<boolean>
  /** How far the setup has got that a run of this task would wait for. */
  progressOf(source: Source, taskId: string): Promise<SetupProgress | undefined>
  findExisting(source: Source, from: string): Promise<Found>
  readIssue(source: Source, url: string): Promise<Issue | null>
  /** Fetches for a run that needs no spare. */
  warmRemote(source: Source): Promise<void>
  /**
   * Prefetches an idle task's state from the remote and the forge, for its next run. False if it has no work to
   * continue.
   */
  warmTask(source: Source, taskId: string): Promise<boolean>
  /** The spare that `prepare` will give, unless the remote has moved or the spare fails its check. */
  likely(order: PrepareOrder): Promise<Spare | undefined>
  /** Gives the task's worktree, or a new one. Throws a `ProblemError` and leaves no folder behind if there can be none. */
  prepare(order: PrepareOrder): Promise<Workspace>
  /** The same, with nothing left in it that the person's own git would run. */
  prepareForPerson(order: PrepareOrder): Promise<Workspace>
  /** What a task on this source would copy from a folder of the person's. */
  readAdoption(source: Source, cwd: string): ReturnType<typeof readAdoption>
  /** Removes the worktree of an adoption that has failed, which holds only a copy. */
  discardCopy(worktree: string): Promise<void>
  /** The task whose worktree a folder is in. */
  taskAt(folder: string): string | undefined
  /** Which of these tasks continue in the source's repository. */
  move(source: Source, taskIds: string[]): Promise<string[]>
  /** As `removeWorktree`, also for one whose run has `ended` without being saved. */
  remove(worktree: string, ended?: string): Promise<boolean>
  /** A check has its own folder, so it blocks nothing else in the task. */
  check(source: Source, order: CheckOrder): Promise<CheckResult>
  /** Saves every run that is under way. */
  saveAll(): Promise<void>
  /** Stops background work; worktrees stay on disk for the next start. */
  close(): Promise<void>
}
