import type { Hub } from '../core/hub.ts'
import { type RunRecord, runsOfTask } from '../records/runs.ts'
import type { Tx } from '../store/store.ts'
import { tellDesk } from '../tasks/rules.ts'
import { dataLine, untrustedBlock } from './context.ts'
import { nextTry, sendBack } from './send-back.ts'

const MAX_HAND_BACKS = 2

/**
 * Sends work that a commit hook rejected back to its agent or, once the tries are used up, to the desk. Returns the
 * updated run.
 */
export async function answerRefusal(hub: Hub, tx: Tx, run: RunRecord): Promise<RunRecord> {
  const problem = run.publication?.problem
  if (problem?.code !== 'hookRefused') return run
  // The hooks run again at the end of the run that waits.
  if ((await runsOfTask(tx.db, run.taskId)).some(({ step }) => step !== 'ended')) return run

  const next = await nextTry(tx.db, run, MAX_HAND_BACKS)
  if (!next) {
    await tellDesk(tx, run, problem)
    return run
  }
  const hook = problem.params?.hook ?? ''
  return sendBack(hub, tx, run, {
    seat: next.seat,
    notice: { code: 'hookHandedBack', params: { ...next.params, hook } },
    lines: [
      untrustedBlock('What the commit hook printed.', [dataLine({ hook, output: problem.detail ?? '' })]),
      'Your work is committed but not pushed. Fix the cause without weakening the hook, and reply again; the hooks then run again.',
      'If it refused the title, give channel_post a better one. Reword a commit of your own with git.',
    ],
  })
}
