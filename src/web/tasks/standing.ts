import type { Task, TaskState } from '../../protocol/task.ts'
import { isAsk, mayAnswer, type State } from '../state/state.ts'

/** A task's state as the reader sees it. In a team, a task may need somebody else. */
export type Standing = TaskState | 'needs-others'

/** A question comes before a failure, since an agent waits on it. */
export function requestOf({ requests, runs }: State, task: Task) {
  if (task.state !== 'needs-you') return undefined
  const own = requests.filter(({ runId }) => runs.some(({ id, taskId }) => id === runId && taskId === task.id))
  return own.find(isAsk) ?? own[0]
}

export function standingOf(live: State, task: Task): Standing {
  if (task.state !== 'needs-you' || task.ownerId === live.me.id) return task.state
  const request = requestOf(live, task)
  return request && mayAnswer(live, request) ? 'needs-you' : 'needs-others'
}
