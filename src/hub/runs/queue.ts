import type { Hub } from '../core/hub.ts'
import { dismissFailure } from '../desk/mirror.ts'
import { listRequests } from '../records/requests.ts'
import { getRun, openRuns, type RunRecord, updateRun } from '../records/runs.ts'
import { getTask } from '../records/tasks.ts'
import type { Tx } from '../store/store.ts'

/** Runs of one task, in one thread or of one resident take turns. */
const takeTurns = (a: RunRecord, b: RunRecord) =>
  a.taskId === b.taskId ||
  (a.threadId !== null && a.threadId === b.threadId) ||
  ((a.resident || b.resident) && a.agentId === b.agentId && a.channelId === b.channelId)

/** A failure leaves the desk when its work is taken up again. */
async function clearFailures(tx: Tx, run: RunRecord): Promise<void> {
  for (const request of await listRequests(tx.db)) {
    if (request.kind !== 'failure' || !request.runId) continue
    const failed = await getRun(tx.db, request.runId)
    // A problem with one task's work is not fixed by a run on another task.
    const isOfWork = !request.sessionId && failed.outcome !== 'failed'
    if (isOfWork ? failed.taskId === run.taskId : takeTurns(failed, run)) await dismissFailure(tx, request)
  }
}

/** Lets every queued run start whose turn has come, and tells the others what they wait for. */
export async function schedule({ hosts, settings, startRun }: Hub, tx: Tx): Promise<void> {
  const open = await openRuns(tx.db)
  const active = open.filter(({ step }) => step !== 'queued')
  for (const [index, run] of open.entries()) {
    if (run.step !== 'queued') continue
    // A run that steers an earlier one is part of that run, so nothing queues behind it.
    const queuedBehind = open.slice(0, index).findLast((it) => !it.steering && takeTurns(it, run))?.id ?? null
    const hasRoom = active.filter(({ hostId }) => hostId === run.hostId).length < settings.maxRuns
    const canStart = !queuedBehind && hasRoom && hosts.isConnected(run.hostId)
    if (canStart && !(await getTask(tx.db, run.taskId)).driver) {
      await clearFailures(tx, run)
      active.push(await updateRun(tx, run.id, { step: 'preparing', startedAt: tx.now, queuedBehind }))
      tx.afterCommit(() => startRun(run))
    } else if (queuedBehind !== run.queuedBehind) {
      await updateRun(tx, run.id, { queuedBehind })
    }
  }
}
