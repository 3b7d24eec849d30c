import type { Message } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { authorize, type PersonPrincipal, type Principal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { channelFor } from '../records/channels.ts'
import { deleteFiles } from '../records/files.ts'
import { blankMessage, getMessage, updateMessage } from '../records/messages.ts'
import { excerptOf, selectRuns, updateRun } from '../records/runs.ts'
import { changeSession } from '../records/sessions.ts'
import { updateRequest } from '../records/tasks.ts'
import { stopRun } from '../runs/stop.ts'
import type { Tx } from '../store/store.ts'
import { addresseesOf } from './addressees.ts'
import { eraseCopies, erasePlan } from './erase.ts'
import { answerEdit, withdrawOffers } from './offers.ts'

const runsWokenBy = ({ db }: Tx, id: string) => selectRuns(db, (query) => query.where('mentionId', '=', id))

/** An edit wakes nobody. A run that is still queued will get the new text. */
export async function editMessage(tx: Tx, principal: PersonPrincipal, id: string, text: string): Promise<Message> {
  const message = await getMessage(tx.db, null, id)
  const channel = await channelFor(tx.db, principal, 'post', message.channelId)
  authorize(principal, { to: 'edit', message })
  if (message.deletedAt) throw new ProblemError('messageDeleted')
  if (!text && message.attachments.length === 0) throw new ProblemError('emptyMessage')
  if (text === message.text) return message
  for (const run of await runsWokenBy(tx, id)) {
    if (run.step !== 'queued') continue
    await updateRequest(tx, await updateRun(tx, run.id, { excerpt: excerptOf(text) }))
  }
  const before = await addresseesOf(tx.db, principal, channel, message.text)
  const after = await addresseesOf(tx.db, principal, channel, text)
  // Somebody who has changed their name since, or has left, is not the edit's doing.
  const kept = message.notified.filter((id) => after.notified.includes(id) || !before.notified.includes(id))
  const notified = [...new Set([...kept, ...after.notified])]
  const edited = await updateMessage(tx, message, { text, notified, editedAt: tx.now })
  await answerEdit(tx, channel, edited, before, after)
  return edited
}

export async function deleteMessage(hub: Hub, tx: Tx, principal: Principal, id: string): Promise<Message> {
  const message = await getMessage(tx.db, null, id)
  authorize(principal, {
    to: 'delete',
    message,
    channel: await channelFor(tx.db, principal, 'post', message.channelId),
  })
  if (message.deletedAt) return message
  const deleted = await blankMessage(tx, message)
  await deleteFiles(tx, id)
  await withdrawOffers(tx, message)
  await eraseCopies(tx, deleted)
  await erasePlan(tx, message)
  for (const { id, handle, step, turn, reminder, answered, steering, sessionId } of (
    await runsWokenBy(tx, message.id)
  ).reverse()) {
    await updateRequest(tx, await updateRun(tx, id, { excerpt: '' }))
    await changeSession(tx, sessionId, ({ run }) => (run?.id === id ? { task: '' } : {}))
    const isUntold = step === 'preparing' || (step === 'queued' && (steering?.receipt ?? 'held') === 'held')
    const unread = step === 'working' ? turn === 'pending' && !reminder && !answered : isUntold
    if (unread) await stopRun(hub, tx, id, { code: 'stoppedByDeletion', params: { handle } })
  }
  return deleted
}
