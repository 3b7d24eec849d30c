import { type Problem, toProblem } from '../../protocol/problem.ts'
import { isOffline } from '../core/hosts.ts'
import type { Hub } from '../core/hub.ts'
import { openFailure, settleFailure } from '../desk/mirror.ts'
import { addNotice } from '../records/messages.ts'
import { findOpenSession, type OpenSession, saveOpenSession } from '../records/open-sessions.ts'
import { askerOfRun } from '../records/requests.ts'
import { getRun, type RunRecord, updateRun } from '../records/runs.ts'
import { endSession } from '../sessions/close.ts'
import type { Tx } from '../store/store.ts'
import { draftIfFailing } from '../tasks/draft.ts'
import { isDue, push, recordResult, save } from '../tasks/publish.ts'
import { lookAgain } from '../tasks/track-pull.ts'
import { releaseWorktree } from '../tasks/worktrees.ts'
import { answerCheck, checkWork } from './check.ts'
import { answerRefusal } from './hook-refusal.ts'
import { schedule } from './queue.ts'
import { replyPlaceOf } from './reply.ts'
import { settleSteering } from './steering.ts'
import { wakeNext } from './wake-next.ts'

/** Ends a run. This is the one place that gives a run without a reply its notice, so each gets exactly one. */
export async function endRun(hub: Hub, tx: Tx, id: string, change: Partial<RunRecord>): Promise<RunRecord> {
  const run = { ...(await getRun(tx.db, id)), ...change }
  let { outcome, problem, replyId } = run
  if (!replyId) {
    problem ??= { code: 'saidNothing', params: { handle: run.handle } }
    if (outcome === 'done' && (run.publication?.state ?? 'none') === 'none') outcome = 'failed'
    replyId = (await addNotice(tx, replyPlaceOf(run), problem)).id
  }
  const ending = { outcome, problem: outcome === 'done' ? null : problem, replyId }
  const ended = await updateRun(tx, id, { ...change, ...ending, step: 'ended', endedAt: tx.now, queuedBehind: null })
  if (outcome === 'failed' && problem) await openFailure(tx, askerOfRun(ended), problem)
  else await settleFailure(tx, ended.sessionId)
  await settleSteering(tx, ended)
  await lookAgain(hub, tx, ended.taskId)
  await wakeNext(hub, tx, await answerCheck(hub, tx, await answerRefusal(hub, tx, ended)))
  await schedule(hub, tx)
  return ended
}

/** Only an idle resident's session outlives its run. One with an unread message might still act on it. */
const livesOn = (run: RunRecord, { resident, state }: OpenSession) =>
  resident && run.turn === 'over' && !run.unread?.length && state.activity === 'idle' && (run.stop?.keepSession ?? true)

/** Returns the problem if the work could not be saved. A later problem is recorded in the run's publication instead. */
async function saveAndPublish(hub: Hub, run: RunRecord): Promise<Problem | undefined> {
  const saved = await save(hub, run, { hooks: run.outcome === 'done' }).catch((error: unknown) =>
    isOffline(error) ? Promise.reject(error) : toProblem(error),
  )
  if ('code' in saved) return saved
  const mayGoOut = await checkWork(hub, run, saved)
  const result = mayGoOut && (await isDue(hub, run, saved)) ? await push(hub, run, saved) : saved
  await hub.store.write(async (tx) => {
    const denied = (await getRun(tx.db, run.id)).notes.filter(({ code }) => code === 'deniedUnattended')
    await updateRun(tx, run.id, { notes: [...denied, ...saved.notes] })
    await recordResult(hub, tx, run.id, result)
  })
}

/** The last step: end the session, save, check and publish the work, release a finished task's worktree, and make sure of a reply. */
export async function finish(hub: Hub, run: RunRecord): Promise<RunRecord> {
  const { id, sessionId } = run
  const session = sessionId ? await findOpenSession(hub.store.db, sessionId) : undefined
  const stays = session !== undefined && livesOn(run, session)
  if (session && !stays) await endSession(hub, session)

  // A revoked host saves its work by itself.
  const worktree = hub.hosts.isRevoked(run.hostId) ? null : run.worktree
  const problem = worktree && !run.publication ? await saveAndPublish(hub, run) : undefined
  if (worktree && !problem) await draftIfFailing(hub, run)
  if (worktree && !problem) await releaseWorktree(hub, run.hostId, worktree, id)

  return hub.store.write(async (tx) => {
    const resident = stays && (await findOpenSession(tx.db, session.id))
    if (resident) await saveOpenSession(tx, { ...resident, idleSince: tx.now })
    // The reply may say that all is well, so the thread must hear that it is not.
    if (problem && run.replyId) await addNotice(tx, { ...replyPlaceOf(run), progress: true }, problem)
    return endRun(hub, tx, id, problem ? { outcome: 'failed', problem } : {})
  })
}
