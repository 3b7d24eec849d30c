import { checkOf } from './check.ts'
import type { Task } from './task-shapes.ts'

export type * from './task-shapes.ts'

export const hasUnpushed = ({ change }: Pick<Task, 'change'>): boolean =>
  change !== null && change.saved !== change.pushed

/** How far a task's change has got, in the words of a run's `Publication`. */
export function progressOf(task: Pick<Task, 'change' | 'held'>) {
  if (!task.change) return 'none'
  if (task.held) return 'held'
  if (hasUnpushed(task)) return 'local'
  return task.change.pullRequest ? 'opened' : 'pushed'
}

/** Whether publishing has anything left to do. With no known forge, a push is all that can be done. */
export function isPublishable(task: Pick<Task, 'change' | 'problem'>): boolean {
  return hasUnpushed(task) || (task.change?.pullRequest === null && task.problem?.code !== 'forgeUnknown')
}

/**
 * Reasons for not publishing that are no failure: the work is kept local, there is no remote or forge, or a request is
 * already at the desk.
 */
const NO_REJECTION = ['keptLocal', 'noRemote', 'forgeUnknown', 'pushDeclined', 'hookRefused', 'signingFailed']

/** What is keeping a task from being merged, if anything. */
export function blockerOf(task: Pick<Task, 'change' | 'problem' | 'held' | 'pull' | 'check'>) {
  const { problem, held, pull } = task
  if (problem && !held && !NO_REJECTION.includes(problem.code) && isPublishable(task)) return 'push'
  if (pull?.state === 'open' && pull.mergeability === 'conflict') return 'conflict'
  if (pull?.state === 'open' && pull.checks.failed > 0) return 'checks'
  return checkOf(task) === 'failed' ? 'ownCheck' : null
}

/** The forge will merge it by itself. */
export const mergesLater = ({ pull }: Task): boolean => pull?.queue === 'queued' || pull?.autoMerge === 'on'

export const awaitsReview = (task: Task): boolean => task.state === 'review' && !mergesLater(task)

/** The address works on the app's own machine. */
export const appUrl = ({ port }: { port: number }): string => `http://127.0.0.1:${port}/`
