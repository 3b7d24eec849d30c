import type { Publication } from '../../protocol/git.ts'
import { type Problem, toProblem } from '../../protocol/problem.ts'
import { getChannel } from '../channels/channels.ts'
import { openFailure, settleFailure } from '../desk/mirror.ts'
import { askerOfRun } from '../desk/requests.ts'
import { isOffline } from '../hosts/hosts.ts'
import type { Hub } from '../hub.ts'
import { addNotice } from '../messages/messages.ts'
import { wakeNext } from '../rooms/wake-next.ts'
import { endSession } from '../sessions/close.ts'
import { findSession, type SessionRecord, saveSession } from '../sessions/records.ts'
import type { Tx } from '../store/store.ts'
import { push, recordPublication } from './publish.ts'
import { schedule } from './queue.ts'
import { forgetWorktree, getRun, type RunRecord, updateRun } from './records.ts'
import { placeOf } from './reply.ts'

/** Ends a run. This is the one place that gives a run without a reply its notice, so each gets exactly one. */
export async function endRun(hub: Hub, tx: Tx, id: string, change: Partial<RunRecord>): Promise<RunRecord> {
  const run = { ...(await getRun(tx.db, id)), ...change }
  let { outcome, problem, replyId } = run
  if (!replyId) {
    problem ??= { code: 'saidNothing', params: { handle: run.handle } }
    if (outcome === 'done' && (run.publication?.state ?? 'none') === 'none') outcome = 'failed'
    replyId = (await addNotice(tx, placeOf(run), problem)).id
  }
  const ending = { outcome, problem: outcome === 'done' ? null : problem, replyId }
  const ended = await updateRun(tx, id, { ...change, ...ending, step: 'ended', endedAt: tx.now, queuedBehind: null })
  if (outcome === 'failed' && problem) await openFailure(tx, askerOfRun(ended), problem)
  else await settleFailure(tx, ended.sessionId)
  await wakeNext(tx, ended)
  await schedule(hub, tx)
  return ended
}

/** Only a resident that has come to rest outlives its run. */
const livesOn = (run: RunRecord, { resident, state }: SessionRecord) =>
  resident && run.turn === 'over' && state.activity === 'idle' && (run.stop?.keepSession ?? true)

async function saveAndPush(hub: Hub, run: RunRecord): Promise<{ publication: Publication } | { problem: Problem }> {
  let saved: Publication
  try {
    saved = await hub.hosts.commands(run.hostId).save({ runId: run.id, title: run.title ?? '' })
  } catch (error) {
    if (isOffline(error)) throw error
    return { problem: toProblem(error) }
  }
  const { keepLocal } = await getChannel(hub.store.db, run.channelId)
  const goesOut = saved.state !== 'none' && run.outcome === 'done' && !keepLocal
  return { publication: goesOut ? await push(hub, run, saved) : saved }
}

/** The last step: end the session, save and publish the work, clear the worktree away, and make sure of a reply. */
export async function finish(hub: Hub, run: RunRecord): Promise<RunRecord> {
  const { id, sessionId } = run
  const session = sessionId ? await findSession(hub.store.db, sessionId) : undefined
  const stays = session !== undefined && livesOn(run, session)
  if (session && !stays) await endSession(hub, session)

  const change: Partial<RunRecord> = {}
  // A revoked host saves its work by itself.
  const worktree = hub.hosts.isRevoked(run.hostId) ? null : run.worktree
  if (worktree && !run.publication) {
    const result = await saveAndPush(hub, run)
    if ('problem' in result) Object.assign(change, { outcome: 'failed', problem: result.problem })
    else await hub.store.write((tx) => recordPublication(tx, id, result.publication))
  }
  if (worktree && !stays && !change.problem) {
    const removal = hub.hosts.commands(run.hostId).removeWorktree({ worktree })
    if (await removal.catch((error: unknown) => (isOffline(error) ? Promise.reject(error) : hub.log(error))))
      change.worktree = null
  }

  return hub.store.write(async (tx) => {
    const resident = stays && (await findSession(tx.db, session.id))
    if (resident) await saveSession(tx, { ...resident, idleSince: tx.now })
    if (worktree && run.resident && change.worktree === null) await forgetWorktree(tx, run, worktree)
    return endRun(hub, tx, id, change)
  })
}
