import { isWithheld } from '../../protocol/comparison.ts'
import type { Problem } from '../../protocol/problem.ts'
import { blockerOf } from '../../protocol/task.ts'
import type { Hub } from '../core/hub.ts'
import { askerOfRun, closeRequest, listRequests } from '../records/requests.ts'
import { getRun, runsOfTask } from '../records/runs.ts'
import { getTask, hasOpenChange, openTasks, type TaskRecord, updateTask } from '../records/tasks.ts'
import type { Db, Tx } from '../store/store.ts'
import { openFailure } from './mirror.ts'

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b)

function problemOf(task: TaskRecord): Problem | null {
  const params = { number: task.pull?.number ?? 0, base: task.change?.baseBranch ?? '' }
  switch (blockerOf(task)) {
    case 'push':
      return task.problem
    case 'conflict':
      return { code: 'stuckOnConflict', params }
    case 'checks':
      return { code: 'stuckOnChecks', params }
    case 'ownCheck':
      return { code: 'stuckOnOwnCheck' }
    default:
      return null
  }
}

/** What keeps a task from its merge while nobody works on it. */
async function stuckOn(db: Db, task: TaskRecord): Promise<TaskRecord['stuck']> {
  const problem = hasOpenChange(task) && !task.driver && !isWithheld(task) && problemOf(task)
  if (!problem || (await runsOfTask(db, task.id)).some(({ step }) => step !== 'ended')) return undefined
  return { problem, runId: task.runId, head: task.pull?.head ?? null }
}

/** The task records what the desk was told, so that a dismissed item does not come back until something changes. */
async function tellDesk(tx: Tx, id: string): Promise<void> {
  const task = await getTask(tx.db, id)
  const [told, stuck] = [task.stuck, await stuckOn(tx.db, task)]
  if (isSame(told, stuck)) return
  for (const request of await listRequests(tx.db)) {
    const isTold = request.kind === 'failure' && request.runId === told?.runId && isSame(request.problem, told.problem)
    if (isTold) await closeRequest(tx, request)
  }
  await updateTask(tx, id, { stuck })
  if (stuck) await openFailure(tx, { ...askerOfRun(await getRun(tx.db, stuck.runId)), sessionId: null }, stuck.problem)
}

/** Keeps rejected pushes, failed checks and conflicts at the desk for as long as no agent is working on them. */
export function watchStuckTasks({ store, feed, log }: Hub) {
  async function review(id: string): Promise<void> {
    const task = await getTask(store.db, id)
    if (!isSame(task.stuck, await stuckOn(store.db, task))) await store.write((tx) => tellDesk(tx, id))
  }

  const close = feed.subscribe(({ changes }) => {
    const ids = changes.flatMap((change) => {
      if (change.type === 'task') return change.task.change ? change.task.id : []
      return change.type === 'run' && ['queued', 'ended'].includes(change.run.step) ? change.run.taskId : []
    })
    for (const id of new Set(ids)) review(id).catch(log)
  })
  openTasks(store.db)
    .then((tasks) => Promise.all(tasks.map(({ id }) => review(id))))
    .catch(log)
  return { close }
}
