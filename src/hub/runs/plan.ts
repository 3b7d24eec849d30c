// A run that plans first changes nothing until a person has approved its plan. Its provider enforces that.
import { limits } from '../../protocol/limits.ts'
import type { Answer } from '../../protocol/session-events.ts'
import { cut } from '../../protocol/text.ts'
import type { Hub } from '../core/hub.ts'
import { getRun, updateRun } from '../records/runs.ts'
import type { Tx } from '../store/store.ts'
import { postAsAgent } from './reply.ts'
import { stopRun } from './stop.ts'

/**
 * Records a person's answer to a plan, and returns whether to pass it to the agent. An approved plan is posted in the
 * thread. Rejecting a plan without saying what to change ends its run.
 */
export async function settlePlan(
  hub: Hub,
  tx: Tx,
  { runId, plan, answer, by }: { runId: string; plan: string; answer: Answer; by: string },
): Promise<boolean> {
  const run = await getRun(tx.db, runId)
  if (answer.type === 'approve' && run.planning) {
    const text = cut(plan, limits.messageLength).kept
    const { id: planId } = await postAsAgent(tx, run, { text, progress: true })
    await updateRun(tx, runId, { planning: false, planId })
  }
  if (answer.type !== 'deny' || answer.reason?.trim()) return true
  await stopRun(
    hub,
    tx,
    runId,
    { code: 'planDiscarded', params: { name: by, handle: run.handle } },
    { keepSession: true },
  )
  return false
}
