import type { Channel } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Hub } from '../core/hub.ts'
import { getAgent } from '../records/agents.ts'
import { getMessage } from '../records/messages.ts'
import { newestRuns, ofSeat, type RunRecord } from '../records/runs.ts'
import type { Tx } from '../store/store.ts'
import { submit } from './submit.ts'

/** Gives the mention of a failed or stopped run another run, which goes on from the work that was saved. */
export async function retryRun(
  hub: Hub,
  tx: Tx,
  channel: Channel,
  run: RunRecord,
  personId: string,
): Promise<RunRecord> {
  const [latest] = await newestRuns(tx.db, 1, (query) => ofSeat(run)(query).where('mentionId', '=', run.mentionId))
  if (latest?.id !== run.id || run.step !== 'ended' || run.outcome === 'done') throw new ProblemError('cannotRetry')
  return submit(hub, tx, {
    source: 'person',
    channel,
    agent: await getAgent(tx.db, channel, run.handle),
    mention: await getMessage(tx.db, channel.id, run.mentionId),
    taskId: run.taskId,
    askedBy: [...run.askedBy, personId],
    wokenBy: run.wokenBy,
    material: run.material,
    planning: run.planning,
  })
}
