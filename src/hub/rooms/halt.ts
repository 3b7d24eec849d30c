import type { Channel, Halt } from '../../protocol/model.ts'
import { type Problem, ProblemError } from '../../protocol/problem.ts'
import type { Hub } from '../core/hub.ts'
import { saveChannel } from '../records/channels.ts'
import { addNotice } from '../records/messages.ts'
import { closeRequest, listRequests } from '../records/requests.ts'
import { openRuns, updateRun } from '../records/runs.ts'
import { spentIn } from '../records/spend.ts'
import { resetTurns } from '../records/turns.ts'
import { stopRun } from '../runs/stop.ts'
import { dismissResidents } from '../sessions/dismiss.ts'
import type { Tx } from '../store/store.ts'

const announce = (tx: Tx, { id }: Channel, problem: Problem) =>
  addNotice(tx, { channelId: id, threadId: null }, problem)

/** Stops a room's runs and drops every wake that was to come. */
export async function haltRoom(hub: Hub, tx: Tx, room: Channel, halt: Halt): Promise<Channel> {
  if (room.halt?.cause === 'switch') return room
  const here = ({ channelId }: { channelId: string | null }) => channelId === room.id
  const halted = await saveChannel(tx, { ...room, halt })
  await announce(
    tx,
    room,
    halt.cause === 'switch'
      ? { code: 'roomSwitched', params: { name: halt.by } }
      : { code: 'budgetReached', params: { budget: room.budgetUsd ?? 0 } },
  )
  // Newest first, so that ending one does not let a queued one start.
  for (const { id, handle, replyId } of (await openRuns(tx.db)).filter(here).reverse()) {
    await updateRun(tx, id, { to: [] })
    // Work that is finished and paid for is still published.
    if (halt.cause === 'switch' || !replyId) await stopRun(hub, tx, id, { code: 'stoppedBySwitch', params: { handle } })
  }
  for (const request of (await listRequests(tx.db)).filter(here)) {
    if (request.kind === 'pause') await closeRequest(tx, request)
  }
  await dismissResidents(tx, here)
  return halted
}

const isSpent = async ({ db }: Tx, { id, budgetUsd }: Channel) =>
  budgetUsd !== null && (await spentIn(db, id)) >= budgetUsd

export async function enforceBudget(hub: Hub, tx: Tx, room: Channel): Promise<Channel> {
  return !room.halt && (await isSpent(tx, room)) ? haltRoom(hub, tx, room, { cause: 'budget', at: tx.now }) : room
}

export async function resumeRoom(tx: Tx, room: Channel, name: string): Promise<Channel> {
  if (!room.halt) return room
  if (await isSpent(tx, room)) throw new ProblemError('budgetReached', { budget: room.budgetUsd ?? 0 })
  await resetTurns(tx, room.id)
  await announce(tx, room, { code: 'roomResumed', params: { name } })
  return saveChannel(tx, { ...room, halt: null })
}
