// After a merge, the other tasks of a channel that asks for it are brought up to date, and checked again.
import { checkOf } from '../../protocol/check.ts'
import { describeProblem, type Problem, toProblem } from '../../protocol/problem.ts'
import { mergesLater, type TaskChange } from '../../protocol/task.ts'
import { isOffline } from '../core/hosts.ts'
import type { Hub } from '../core/hub.ts'
import { threadOf } from '../pulls/hand-over.ts'
import { getChannel } from '../records/channels.ts'
import { addNotice } from '../records/messages.ts'
import { findPull, pullId, savePull, withPush } from '../records/pulls.ts'
import { getRun, openRuns } from '../records/runs.ts'
import { getTask, hasOpenChange, openTasks, type TaskRecord, toTask, updateTask } from '../records/tasks.ts'
import { checkNow } from '../runs/check.ts'
import type { Db, Tx } from '../store/store.ts'

/** The tasks at rest that have a step to take. Merges come before checks, which take long. */
async function dueTasks(db: Db): Promise<TaskRecord[]> {
  const due = (await openTasks(db)).filter(({ updateDue, driver }) => updateDue && !driver)
  if (due.length === 0) return due
  const busy = new Set((await openRuns(db)).map(({ taskId }) => taskId))
  const steps = ['merge', 'check']
  return steps.flatMap((step) => due.filter(({ id, updateDue }) => updateDue?.step === step && !busy.has(id)))
}

async function tellFailure({ store }: Hub, task: TaskRecord, cause: Problem): Promise<void> {
  const params = { base: task.change?.baseBranch ?? '' }
  await store.write(async (tx) => {
    const place = await threadOf(tx.db, await getRun(tx.db, task.runId))
    await addNotice(tx, { ...place, progress: true }, { code: 'notUpdated', params, detail: describeProblem(cause) })
  })
}

/** Gives the task's change as it then is, unless the task is to be left alone. */
async function mergeBase(hub: Hub, task: TaskRecord): Promise<TaskChange | null> {
  const { autoUpdate, archived, keepLocal } = await getChannel(hub.store.db, task.channelId)
  // Its owner has agreed to the merge of one commit, or has yet to let one go. Nor does work that stays local go out.
  const isPinned = task.held || mergesLater(toTask(task)) || (keepLocal && task.change?.pushed)
  if (!autoUpdate || archived || isPinned || !hasOpenChange(task)) return null
  const host = hub.hosts.commands(task.hostId)
  await host.updateTask({ taskId: task.id })
  return host.change({ taskId: task.id })
}

async function recordMerge(hub: Hub, tx: Tx, taskId: string, change: TaskChange): Promise<void> {
  await updateTask(tx, taskId, { change })
  const known = change.pullRequest && (await findPull(tx.db, pullId(taskId, change.pullRequest)))
  if (!known || change.pushed !== change.saved) return
  const pull = await savePull(tx, { ...withPush(known, change.saved, tx.now), changedAt: tx.now })
  tx.afterCommit(() => hub.followPull(pull))
}

async function checkAgain(hub: Hub, task: TaskRecord): Promise<void> {
  // A run that came first has had the work checked.
  if (!['passed', 'failed'].includes(checkOf(task))) await checkNow(hub, task, { unasked: true })
}

/** The step stays due until it is over, so it is taken again after a restart or a cut link. */
async function takeStep(hub: Hub, task: TaskRecord): Promise<void> {
  const { id, updateDue } = task
  const isMerge = updateDue?.step === 'merge'
  const change = await (isMerge ? mergeBase : checkAgain)(hub, task).catch(async (error) => {
    if (isOffline(error)) throw error
    // A check that cannot start has a run in its way, or has been removed.
    if (isMerge) await tellFailure(hub, task, toProblem(error))
  })
  await hub.store.write(async (tx) => {
    const now = await getTask(tx.db, id)
    // A run may have gone on with the task meanwhile.
    if (now.driver || now.change?.saved !== task.change?.saved) return
    const isMerged = change && change.saved !== now.change?.saved
    if (isMerged) await recordMerge(hub, tx, id, change)
    if (now.updateDue?.after !== updateDue?.after || (!isMerged && now.state === 'working')) return
    await updateTask(tx, id, { updateDue: isMerged && updateDue ? { ...updateDue, step: 'check' } : undefined })
  })
}

/** Takes those steps one at a time on each machine, so that a merge does not start a check for every task at once. */
export function watchUpdates(hub: Hub) {
  const busy = new Set<string>()
  let closed = false

  async function goOn(): Promise<void> {
    for (const task of await dueTasks(hub.store.db)) {
      const { hostId } = task
      if (closed || busy.has(hostId) || !hub.hosts.isConnected(hostId)) continue
      busy.add(hostId)
      takeStep(hub, task)
        .finally(() => busy.delete(hostId))
        .then(goOn)
        .catch((error) => isOffline(error) || hub.log(error))
    }
  }

  const unsubscribe = hub.feed.subscribe(({ changes }) => {
    const mayBeDue = changes.some(
      (change) => change.type === 'host' || (change.type === 'task' && change.task.state !== 'working'),
    )
    if (mayBeDue) goOn().catch(hub.log)
  })
  return {
    close() {
      closed = true
      unsubscribe()
    },
  }
}
