// A mention that steers is stored as a queued run. Once its message has been read, it ends with the run that read it
// and shares that run's reply. Until then it can still start by itself, so it is never lost and never handled twice.
import { canSteer } from '../../protocol/steering.ts'
import { isOffline } from '../core/hosts.ts'
import type { Hub } from '../core/hub.ts'
import { getChannel } from '../records/channels.ts'
import { getMessage } from '../records/messages.ts'
import { findOpenSession } from '../records/open-sessions.ts'
import { getRun, type RunRecord, runsOfTask, runsSteering, toRun, updateRun } from '../records/runs.ts'
import type { Tx } from '../store/store.ts'
import { deletePrompt, findPrompt, recordSteeringPrompt } from './prompt.ts'
import { filesFor, type Paths, pathsOf } from './task-messages.ts'

const maySteer = ({ hosts }: Hub, { agentId, askedBy }: RunRecord, target: RunRecord) =>
  agentId === target.agentId && askedBy.every((id) => canSteer(toRun(target), id, hosts.trusted(target.hostId)))

/** Points a new run at the one that its agent has under way in the task, if there is one that it may steer. */
export async function joinRunUnderWay(hub: Hub, tx: Tx, run: RunRecord): Promise<void> {
  const target = (await runsOfTask(tx.db, run.taskId)).find((other) => maySteer(hub, run, other))
  if (!target) return
  await updateRun(tx, run.id, { steering: { runId: target.id, receipt: 'held' } })
  await updateRun(tx, target.id, { unsent: [...(target.unsent ?? []), run.id] })
}

/** Says whether the message is to be sent. From then on the run can neither reply nor end as done until it is read. */
async function markSent(hub: Hub, tx: Tx, targetId: string, id: string, paths: Paths | null): Promise<boolean> {
  const [target, run] = [await getRun(tx.db, targetId), await getRun(tx.db, id)]
  await updateRun(tx, targetId, { unsent: target.unsent?.filter((other) => other !== id) })
  const session = target.sessionId && (await findOpenSession(tx.db, target.sessionId))
  const isTooLate = target.turn === 'over' || target.replyId !== null
  if (!session || !paths || isTooLate || run.step !== 'queued' || !maySteer(hub, run, target)) return false

  const [channel, mention] = [await getChannel(tx.db, run.channelId), await getMessage(tx.db, null, run.mentionId)]
  await recordSteeringPrompt(tx, session, { run, channel, mention, paths })
  await updateRun(tx, id, { steering: { runId: targetId, receipt: 'sent' } })
  await updateRun(tx, targetId, {
    unread: [...(target.unread ?? []), id],
    askedBy: [...new Set([...target.askedBy, ...run.askedBy])],
    ...(target.turn === 'waiting' && { turn: 'pending', waitsUntil: undefined }),
  })
  return true
}

/** Null if the host could not get the files. The mention's own run then tries again, and can say why. */
async function fetchFiles({ store, hosts }: Hub, target: RunRecord, id: string): Promise<Paths | null> {
  const attachments = await filesFor(store.db, await getRun(store.db, id))
  if (attachments.length === 0) return new Map()
  return hosts
    .commands(target.hostId)
    .fetchFiles({ runId: target.id, attachments })
    .then(
      (files) => pathsOf(attachments, files),
      (error: unknown) => (isOffline(error) ? Promise.reject(error) : null),
    )
}

/**
 * Sends a run's session the messages that steer it. Any that it already got, as before a restart, are not sent again.
 */
export async function sendSteering(hub: Hub, target: RunRecord, sessionId: string): Promise<void> {
  async function send(key: string) {
    const { request: text = '', context } = (await findPrompt(hub.store.db, key)) ?? {}
    await hub.hosts.commands(target.hostId).send({ sessionId, key, text, context, steers: true })
  }
  for (const id of target.unread ?? []) await send(id)
  for (const id of target.unsent ?? []) {
    const paths = await fetchFiles(hub, target, id)
    if (await hub.store.write((tx) => markSent(hub, tx, target.id, id, paths))) await send(id)
  }
}

/** For a run that gets a new session, which has to be sent them all. */
export async function holdSteeringAgain(tx: Tx, target: RunRecord): Promise<void> {
  const unsent = (await runsSteering(tx.db, target)).map(({ id }) => id)
  for (const id of unsent) {
    await deletePrompt(tx, id)
    await updateRun(tx, id, { steering: { runId: target.id, receipt: 'held' } })
  }
  await updateRun(tx, target.id, { unsent, unread: [] })
}

/** For a run that has ended. */
export async function settleSteering(tx: Tx, ended: RunRecord): Promise<void> {
  const { step, endedAt, outcome, problem, replyId, sessionId, branch } = ended
  // The change is the other run's part of the task.
  const publication = ended.publication && { ...ended.publication, stat: null }
  const shared = { step, endedAt, outcome, problem, replyId, sessionId, branch, publication, queuedBehind: null }
  for (const { id, mentionId, steering } of await runsSteering(tx.db, ended)) {
    const isSettled = steering?.receipt === 'read' || (await getMessage(tx.db, null, mentionId)).deletedAt !== null
    if (!isSettled) await deletePrompt(tx, id)
    // Feedback on a plan that was never approved is not permission to edit, whether it runs by itself or in a retry.
    await updateRun(tx, id, { ...(isSettled ? shared : { steering: undefined }), planning: ended.planning })
  }
}
