import type { Channel } from '../../protocol/model.ts'
import { saveChannel } from '../records/channels.ts'
import { addNotice } from '../records/messages.ts'
import { getPerson } from '../records/people.ts'
import { listRequests, saveRequest } from '../records/requests.ts'
import type { Tx } from '../store/store.ts'

/** Gives a channel a new owner, at whose desk its paused exchange waits from now on. */
export async function handOver(tx: Tx, channel: Channel, ownerId: string): Promise<Channel> {
  const saved = await saveChannel(tx, { ...channel, ownerId })
  for (const request of await listRequests(tx.db)) {
    if (request.channelId === channel.id && request.kind === 'pause') await saveRequest(tx, { ...request, ownerId })
  }
  const { name } = await getPerson(tx.db, ownerId)
  await addNotice(tx, { channelId: channel.id, threadId: null }, { code: 'newOwner', params: { name } })
  return saved
}

/**
 * Finds a new owner for a channel that its owner has left: another member or, for a public channel with none, `heir`. A
 * private channel with no members can never be opened again, so it is archived and its name is freed.
 */
export function passOn(tx: Tx, channel: Channel, heir: string): Promise<Channel> {
  const [next] = [...channel.memberIds, ...channel.lockedOutIds]
  if (next) return handOver(tx, channel, next)
  if (channel.private) return saveChannel(tx, { ...channel, name: channel.id, archived: true })
  return handOver(tx, { ...channel, memberIds: [heir] }, heir)
}
