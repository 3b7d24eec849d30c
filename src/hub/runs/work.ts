import { limits } from '../../protocol/limits.ts'
import type { Problem } from '../../protocol/problem.ts'
import { cut } from '../../protocol/text.ts'
import type { Hub } from '../core/hub.ts'
import { addNotice, getMessage } from '../records/messages.ts'
import { getRun, type RunRecord, updateRun } from '../records/runs.ts'
import type { Tx } from '../store/store.ts'
import { hasUnsent, waitForBackground } from './background.ts'
import { asNewBrief } from './brief.ts'
import { invocationOf } from './choice.ts'
import { takeConflictNews, tellConflicts } from './conflicts.ts'
import { planModeFor } from './plan-mode.ts'
import { findPrompt } from './prompt.ts'
import { postAsAgent, replyPlaceOf } from './reply.ts'
import { sendSteering } from './steering.ts'
import { runWhen } from './wait.ts'

/** How long a provider gets to become idle after the final post, and again after an interrupt. */
const GRACE_MS = 5000

const atRest = (run: RunRecord) => run.turn === 'over'

function outcomeOf(run: RunRecord): Pick<RunRecord, 'outcome' | 'problem'> {
  if (run.stop) return { outcome: 'stopped', problem: run.stop.reason }
  // Once the agent has replied, the run counts as done whatever happens to its session.
  if (run.replyId) return { outcome: 'done', problem: null }
  const endedEarly: Problem = { code: 'endedEarly', params: { handle: run.handle } }
  const problem = run.session?.problem ?? (run.session?.activity === 'exited' && !run.closingText ? endedEarly : null)
  return { outcome: problem ? 'failed' : 'done', problem }
}

/**
 * The sub-agents and commands that are stopped if the run ends now. A resident that has finished keeps its commands.
 */
function unfinishedOf(run: RunRecord): string[] {
  if (!run.session || (run.resident && atRest(run))) return []
  return [...run.session.subagents, ...(run.session.background ?? [])].map(({ description }) => description)
}

async function conclude(tx: Tx, id: string, unfinished: string[]): Promise<RunRecord> {
  const run = await getRun(tx.db, id)
  const ending = outcomeOf(run)
  let { replyId } = run
  if (ending.outcome === 'done' && !replyId && run.closingText) {
    const text = cut(run.closingText, limits.messageLength).kept
    replyId = (await postAsAgent(tx, run, { text, progress: false })).id
  }
  if (ending.outcome === 'done' && unfinished.length > 0) {
    const notice: Problem = { code: 'backgroundStopped', params: { handle: run.handle }, detail: unfinished.join('\n') }
    await addNotice(tx, { ...replyPlaceOf(run), progress: true }, notice)
  }
  // If a run is stopped while it waits for background work, or before its agent began, its session is already idle.
  const turn = run.turn === 'working' ? run.turn : 'over'
  return updateRun(tx, id, { ...ending, replyId, turn, waitsUntil: undefined, step: 'publishing' })
}

/** Waits until the agent has finished, has replied or is to stop, through pauses for work in the background and messages that steer it. */
async function untilFinished(hub: Hub, run: RunRecord, sessionId: string): Promise<void> {
  const { id, hostId, turn, reminder } = run
  if (turn === 'pending' && reminder) {
    await hub.hosts.commands(hostId).send({ sessionId, key: `${id}/${reminder.number}`, text: reminder.text })
  }
  const hasFinished = (run: RunRecord) => atRest(run) || run.replyId !== null || run.stop !== null
  if (!hasFinished(run)) await sendSteering(hub, run, sessionId)
  const now = await runWhen(hub, id, (run) => hasFinished(run) || hasUnsent(run) || run.turn === 'waiting')
  if (!hasFinished(now)) await untilFinished(hub, hasUnsent(now) ? now : await waitForBackground(hub, id), sessionId)
}

/** The second step: the agent's work, until it has finished, has replied or is told to stop. */
export async function work(hub: Hub, begun: RunRecord): Promise<RunRecord> {
  const { id, hostId, sessionId } = begun
  const host = hub.hosts.commands(hostId)
  const given = await findPrompt(hub.store.db, id)
  if (!sessionId || !given) return hub.store.write((tx) => conclude(tx, id, []))

  if (!begun.stop) {
    const conflicts = await takeConflictNews(hub, id, ({ turn, answered }) => turn === 'pending' && !answered)
    const newBrief = begun.resumed?.newBrief && asNewBrief(given.brief)
    const context = [newBrief, conflicts, given.context].filter(Boolean).join('\n\n')
    const invocation = invocationOf(await getMessage(hub.store.db, begun.channelId, begun.mentionId), begun)
    const plan = await planModeFor(hub.store.db, begun)
    await host.send({ sessionId, key: id, text: given.request, context, invocation, plan })
    await untilFinished(hub, begun, sessionId).finally(tellConflicts(hub, begun, sessionId))
  }
  const run = await runWhen(hub, id, (run) => atRest(run) || run.stop !== null, { ms: GRACE_MS })
  // Also when the step is taken again with the stop already there, as after a cut link.
  if (!atRest(run) && run.resident && (run.stop?.keepSession ?? true)) {
    await host.interrupt({ sessionId })
    await runWhen(hub, id, (run) => atRest(run) || run.turn === 'waiting', { ms: GRACE_MS })
  }
  return hub.store.write((tx) => conclude(tx, id, unfinishedOf(run)))
}
