import { limits } from '../../protocol/limits.ts'
import type { Problem } from '../../protocol/problem.ts'
import { cut } from '../../protocol/text.ts'
import type { Hub } from '../hub.ts'
import type { Tx } from '../store/store.ts'
import { findPrompt } from './prompt.ts'
import { getRun, type RunRecord, updateRun } from './records.ts'
import { postAsAgent } from './reply.ts'
import { runWhen } from './wait.ts'

/** How long a provider gets to come to rest after the final post, and again after an interrupt. */
const GRACE_MS = 5000

const atRest = (run: RunRecord) => run.turn === 'over'

function outcomeOf(run: RunRecord): Pick<RunRecord, 'outcome' | 'problem'> {
  if (run.stop) return { outcome: 'stopped', problem: run.stop.reason }
  // What happens to the session after its reply takes nothing away from the work.
  if (run.replyId) return { outcome: 'done', problem: null }
  const endedEarly: Problem = { code: 'endedEarly', params: { handle: run.handle } }
  const problem = run.session?.problem ?? (run.session?.activity === 'exited' && !run.closingText ? endedEarly : null)
  return { outcome: problem ? 'failed' : 'done', problem }
}

async function conclude(tx: Tx, id: string): Promise<RunRecord> {
  const run = await getRun(tx.db, id)
  const ending = outcomeOf(run)
  let { replyId } = run
  if (ending.outcome === 'done' && !replyId && run.closingText) {
    const text = cut(run.closingText, limits.messageLength).kept
    replyId = (await postAsAgent(tx, run, { text, progress: false })).id
  }
  return updateRun(tx, id, { ...ending, replyId, step: 'publishing' })
}

/** The second step: the agent's turn, until it is at rest, has replied or is told to stop. */
export async function work(hub: Hub, { id, hostId, sessionId, stop }: RunRecord): Promise<RunRecord> {
  const host = hub.hosts.commands(hostId)
  const given = await findPrompt(hub.store.db, id)
  if (sessionId && given && !stop) {
    await host.prompt({ sessionId, runId: id, prompt: { context: given.context, request: given.request } })

    let run = await runWhen(hub, id, (run) => atRest(run) || run.replyId !== null || run.stop !== null)
    if (!run.stop) run = await runWhen(hub, id, (run) => atRest(run) || run.stop !== null, { ms: GRACE_MS })
    if (!atRest(run) && run.resident && (run.stop?.keepSession ?? true)) {
      await host.interrupt({ sessionId })
      await runWhen(hub, id, atRest, { ms: GRACE_MS })
    }
  }
  return hub.store.write((tx) => conclude(tx, id))
}
