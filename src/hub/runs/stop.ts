import { type CodeWith, createProblem, type Problem, ProblemError } from '../../protocol/problem.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { getPerson } from '../records/people.ts'
import { getRun, openRuns, type RunRecord, runFor, updateRun } from '../records/runs.ts'
import { dismissResidents } from '../sessions/dismiss.ts'
import type { Tx } from '../store/store.ts'
import { canStartAgain } from './conversation.ts'
import { endRun } from './finish.ts'

/**
 * Asks a run to stop. A queued run ends at once. One that is already publishing can no longer be stopped, unless its
 * check is running or it is about to start again.
 */
export async function stopRun(
  hub: Hub,
  tx: Tx,
  id: string,
  reason: Problem,
  { keepSession = false } = {},
): Promise<RunRecord> {
  const run = await getRun(tx.db, id)
  if (run.step === 'queued' && run.steering && run.steering.receipt !== 'held') {
    // Its message cannot be taken back from the run that it steers.
    const steered = await getRun(tx.db, run.steering.runId)
    if (!steered.replyId) await stopRun(hub, tx, steered.id, reason, { keepSession })
    if (run.steering.receipt === 'read') return run
  }
  if (run.step === 'queued') return endRun(hub, tx, id, { outcome: 'stopped', problem: reason })
  if ((run.step === 'publishing' && !run.checking && !canStartAgain(run)) || run.step === 'ended') return run
  return updateRun(tx, id, { stop: { reason, keepSession } })
}

/**
 * Stops all the runs that a change affects, and closes their residents. If there are such runs and `confirmed` is
 * false, it throws instead.
 */
export async function stopAffected(
  hub: Hub,
  tx: Tx,
  affects: (seat: Pick<RunRecord, 'channelId' | 'agentId'> & { askedBy?: string[] }) => boolean,
  { code, confirmed }: { code: CodeWith<'handle'>; confirmed: boolean },
): Promise<RunRecord[]> {
  const runs = (await openRuns(tx.db)).filter(affects)
  if (runs.length > 0 && !confirmed) throw new ProblemError('confirmStop', { runs: runs.length })
  // Newest first, so that ending one does not let a queued one start.
  for (const { id, handle } of runs.toReversed()) await stopRun(hub, tx, id, createProblem(code, { handle }))
  await dismissResidents(tx, affects)
  return runs
}

/** A member stops a run. `interrupt` leaves a resident's session open. */
export const stopFor = (hub: Hub, me: PersonPrincipal, id: string, how: 'stop' | 'interrupt'): Promise<RunRecord> =>
  hub.store.write(async (tx) => {
    const { handle } = await runFor(tx.db, me, 'post', id)
    const params = { name: (await getPerson(tx.db, me.id)).name, handle }
    return stopRun(
      hub,
      tx,
      id,
      { code: how === 'stop' ? 'stoppedBy' : 'interruptedBy', params },
      { keepSession: how === 'interrupt' },
    )
  })
