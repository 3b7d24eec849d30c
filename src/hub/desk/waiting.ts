import { type Action, may, type Principal } from '../access.ts'
import { findSeat } from '../records/agents.ts'
import { getChannel } from '../records/channels.ts'
import { listRequests, type RequestRecord } from '../records/requests.ts'
import type { Db } from '../store/store.ts'

/** The owner can let others answer an agent's requests. Only the owner gets its held pushes and failures. */
export async function answering(
  db: Db,
  request: Pick<RequestRecord, 'kind' | 'ownerId' | 'channelId' | 'agentId'>,
): Promise<Action> {
  const { kind, ownerId, channelId } = request
  return {
    to: 'answer',
    ownerId,
    channel: channelId ? await getChannel(db, channelId) : undefined,
    seat: kind === 'permission' || kind === 'question' ? await findSeat(db, request) : undefined,
  }
}

/** What is at a person's desk. */
export async function waitingFor(db: Db, person: Principal): Promise<RequestRecord[]> {
  const theirs = []
  for (const request of await listRequests(db)) if (may(person, await answering(db, request))) theirs.push(request)
  return theirs
}
