import type { DiffStat, PullRequest } from './git.ts'
import type { Grant } from './grants.ts'
import type { Problem } from './problem.ts'
import type { PullReport } from './pulls.ts'

/** A task's work on its branch, as the host that holds it knows it. After a merge or a close, a new one begins. */
export interface TaskChange {
  /** Its name on the remote once all of it is pushed, and until then in the person's repository. */
  branch: string
  baseBranch: string
  /** The last commit that was saved. */
  saved: string
  /** The last commit that the remote is known to have. It is `saved` exactly when nothing is left to push. */
  pushed: string | null
  /** Of the whole change against its base. Null where that is not known. */
  stat: DiffStat | null
  pullRequest: PullRequest | null
}

/**
 * `needs-you`: one of its runs has a request at the desk. `review`: it is at rest, with work that has not been merged
 * or closed. `done`: it is at rest with no such work.
 */
export type TaskState = 'working' | 'needs-you' | 'review' | 'done'

/** A piece of work: its threads, worktree, branch and pull request. Each run belongs to one. */
export interface Task {
  id: string
  /** Orders tasks. */
  seq: number
  channelId: string
  /** The root of the thread that it began in. The threads of its agents' replies continue it too. */
  threadId: string
  /** The agent's name for the change, or else the start of the first request. */
  title: string
  state: TaskState
  /** The last run that added to its change or published it, or else its first run. */
  runId: string
  /** That run's agent, owner and machine. The work is published from there, with that person's sign-in. */
  handle: string
  ownerId: string
  hostId: string
  /** Its folder, while it has one. */
  worktree: string | null
  /** Null while it has changed nothing. */
  change: TaskChange | null
  /** Its push waits at the desk. */
  held: boolean
  /** Why the change got no further when it was last saved or published. */
  problem: Problem | null
  pull: PullReport | null
  /** What its agents may do without asking again. They end when it is done. */
  grants: Grant[]
  createdAt: number
  updatedAt: number
}

export const hasUnpushed = ({ change }: Pick<Task, 'change'>): boolean =>
  change !== null && change.saved !== change.pushed

/** How far a task's change has got, in the words of a run's `Publication`. */
export function progressOf(task: Pick<Task, 'change' | 'held'>) {
  if (!task.change) return 'none'
  if (task.held) return 'held'
  if (hasUnpushed(task)) return 'local'
  return task.change.pullRequest ? 'opened' : 'pushed'
}

/** Whether publishing has anything left to do. A remote with no known forge takes a push and no more. */
export function isPublishable(task: Pick<Task, 'change' | 'problem'>): boolean {
  return hasUnpushed(task) || (task.change?.pullRequest === null && task.problem?.code !== 'forgeUnknown')
}
