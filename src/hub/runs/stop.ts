import type { Problem } from '../../protocol/problem.ts'
import type { Hub } from '../hub.ts'
import type { Tx } from '../store/store.ts'
import { endRun } from './finish.ts'
import { getRun, type RunRecord, updateRun } from './records.ts'

/** Asks a run to stop. A queued one ends here; one that is already publishing is past stopping. */
export async function stopRun(
  hub: Hub,
  tx: Tx,
  id: string,
  reason: Problem,
  { keepSession = false } = {},
): Promise<RunRecord> {
  const run = await getRun(tx.db, id)
  if (run.step === 'queued') return endRun(hub, tx, id, { outcome: 'stopped', problem: reason })
  if (run.step === 'publishing' || run.step === 'ended') return run
  return updateRun(tx, id, { stop: { reason, keepSession } })
}
