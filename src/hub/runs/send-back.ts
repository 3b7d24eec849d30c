// Work that a commit hook or the channel's check has refused goes back into its agent's conversation.
import type { Problem } from '../../protocol/problem.ts'
import type { Hub } from '../core/hub.ts'
import { findSeat } from '../records/agents.ts'
import { addNotice, getMessage, getThreadRoot } from '../records/messages.ts'
import { type RunRecord, updateRun } from '../records/runs.ts'
import { getTask } from '../records/tasks.ts'
import type { Db, Tx } from '../store/store.ts'
import { handBackOf } from '../tasks/rules.ts'
import { dataLine } from './context.ts'
import { obstacleTo, submit } from './submit.ts'

/** The try that would follow this run, if it is within the limit and the agent can still work there. */
export async function nextTry(db: Db, run: RunRecord, limit: number) {
  const turn = handBackOf(await getMessage(db, run.channelId, run.mentionId)) + 1
  const seat = await findSeat(db, run)
  if (turn > limit || !seat || seat.channel.repo !== (await getTask(db, run.taskId)).repo) return undefined
  return (await obstacleTo(db, seat.channel, 'agent'))
    ? undefined
    : { seat, params: { handle: run.handle, turn, limit } }
}

interface Words {
  seat: NonNullable<Awaited<ReturnType<typeof findSeat>>>
  /** The mention, for people to read. */
  notice: Problem
  /** For the agent alone. */
  lines: string[]
}

/** Starts that try. Returns the updated run, which no longer wakes anybody else. */
export async function sendBack(hub: Hub, tx: Tx, run: RunRecord, { seat, notice, lines }: Words): Promise<RunRecord> {
  const { channelId, taskId, askedBy, wokenBy, to } = run
  const { id: threadId } = await getThreadRoot(tx.db, channelId, run.replyId ?? run.mentionId)
  const mention = await addNotice(tx, { channelId, threadId }, notice)
  const unwoken = to.length > 0 ? [`Your reply did not wake ${dataLine(to)}, so name them in to again.`] : []
  const material = [...lines, ...unwoken].join('\n')
  const { id } = await submit(hub, tx, { source: 'agent', ...seat, mention, material, taskId, askedBy, wokenBy })
  await updateRun(tx, id, { trusted: run.trusted })
  return updateRun(tx, run.id, { to: [] })
}
