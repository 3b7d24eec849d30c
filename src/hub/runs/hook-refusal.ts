import type { Problem } from '../../protocol/problem.ts'
import type { Hub } from '../core/hub.ts'
import { findSeat } from '../records/agents.ts'
import { addNotice, getMessage, getThreadRoot } from '../records/messages.ts'
import { type RunRecord, runsOfTask, updateRun } from '../records/runs.ts'
import { getTask } from '../records/tasks.ts'
import type { Tx } from '../store/store.ts'
import { handBackOf, tellDesk } from '../tasks/rules.ts'
import { dataLine, untrustedBlock } from './context.ts'
import { obstacleTo, submit } from './submit.ts'

const MAX_HAND_BACKS = 2

function materialOf({ params, detail = '' }: Problem, to: string[]): string {
  const advice = [
    'Your work is committed but not pushed. Fix the cause without weakening the hook, and reply again; the hooks then run again.',
    'If it refused the title, give channel_post a better one. Reword a commit of your own with git.',
    ...(to.length > 0 ? [`Your reply did not wake ${dataLine(to)}, so name them in to again.`] : []),
  ]
  return [
    untrustedBlock('What the commit hook printed.', [dataLine({ hook: params?.hook, output: detail })]),
    ...advice,
  ].join('\n')
}

/** Gives work that a commit hook has refused back to its agent, and at last to the desk. Gives the ended run as it then is. */
export async function answerRefusal(hub: Hub, tx: Tx, run: RunRecord): Promise<RunRecord> {
  const { db } = tx
  const problem = run.publication?.problem
  if (problem?.code !== 'hookRefused') return run
  // The hooks run again at the end of the run that waits.
  if ((await runsOfTask(db, run.taskId)).some(({ step }) => step !== 'ended')) return run

  const turn = handBackOf(await getMessage(db, run.channelId, run.mentionId)) + 1
  const seat = await findSeat(db, run)
  const canGoOn =
    seat && seat.channel.repo === (await getTask(db, run.taskId)).repo && !(await obstacleTo(db, seat.channel, 'agent'))
  if (turn > MAX_HAND_BACKS || !canGoOn) {
    await tellDesk(tx, run, problem)
    return run
  }
  const { channelId, handle, taskId, askedBy, wokenBy } = run
  const { id: threadId } = await getThreadRoot(db, channelId, run.replyId ?? run.mentionId)
  const params = { handle, hook: problem.params?.hook ?? '', turn, limit: MAX_HAND_BACKS }
  const mention = await addNotice(tx, { channelId, threadId }, { code: 'hookHandedBack', params })
  await submit(hub, tx, {
    source: 'agent',
    ...seat,
    mention,
    material: materialOf(problem, run.to),
    taskId,
    askedBy,
    wokenBy,
  })
  return updateRun(tx, run.id, { to: [] })
}
