import { newestRuns, ofSeat, type RunRecord } from '../records/runs.ts'
import type { Db } from '../store/store.ts'

export const PLAN_FIRST =
  'Plan first, and change nothing until a person has approved the plan. Present the whole plan as your plan mode says, or else as your last message, and not with channel_post. Once it is approved, carry it out and reply as usual.'

const RUNS_READ = 20

/** Whether a run's prompt turns plan mode on or off. A conversation is still in it after a plan that was never approved. */
export async function planModeFor(db: Db, run: RunRecord): Promise<boolean | undefined> {
  if (run.planning) return true
  const earlier = await newestRuns(db, RUNS_READ, (query) => {
    const ofAgent = ofSeat(run)(query).where('seq', '<', run.seq)
    return run.resident ? ofAgent : ofAgent.where('taskId', '=', run.taskId)
  })
  return earlier.some(({ planning }) => planning) ? false : undefined
}
