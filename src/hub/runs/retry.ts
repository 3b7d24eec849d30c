import type { Channel } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { getAgent } from '../agents/agents.ts'
import type { Hub } from '../hub.ts'
import { getMessage } from '../messages/messages.ts'
import type { Tx } from '../store/store.ts'
import { enqueue, schedule } from './queue.ts'
import { getRun, newestRuns, ofSeat, type RunRecord } from './records.ts'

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
  const mention = await getMessage(tx.db, channel.id, run.mentionId)
  if (mention.deletedAt) throw new ProblemError('messageDeleted')
  const { id } = await enqueue(tx, {
    channel,
    agent: await getAgent(tx.db, channel, run.handle),
    mention,
    after: run,
    askedBy: [...run.askedBy, personId],
    wokenBy: run.wokenBy,
    material: run.material,
  })
  await schedule(hub, tx)
  return getRun(tx.db, id)
}
