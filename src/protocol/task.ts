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

/** Whether publishing has anything left to do. A remote with no known forge takes a push and no more. */
export function isPublishable(task: Pick<Task, 'change' | 'problem'>): boolean {
  return hasUnpushed(task) || (task.change?.pullRequest === null && task.problem?.code !== 'forgeUnknown')
}

/** The address works on the app's own machine. */
export const appUrl = ({ port }: { port: number }): string => `http://127.0.0.1:${port}/`
