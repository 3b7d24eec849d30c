import type { Agent, Channel, Host, Person } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { joinedThrough } from '../../protocol/team.ts'
import type { Hub } from '../core/hub.ts'
import { dismissFailure } from '../desk/mirror.ts'
import { deleteSeat, dropAnswerer, listAgents } from '../records/agents.ts'
import { listChannels } from '../records/channels.ts'
import { cameFrom, revokeDevices } from '../records/devices.ts'
import { listHosts } from '../records/hosts.ts'
import { changePerson } from '../records/people.ts'
import { closeRequest, listRequests, type RequestRecord } from '../records/requests.ts'
import { stopAffected } from '../runs/stop.ts'
import type { Tx } from '../store/store.ts'
import { forgetSessionsOf } from '../village/observe.ts'
import { unshareWith } from '../village/sharing.ts'
import { dropInvitationsFrom, dropInvitationsOf } from './invitations.ts'
import { setMembership } from './lockouts.ts'
import { passOn } from './ownership.ts'

/** Takes a request off the desk that nobody is left to answer. */
const withdraw = (tx: Tx, request: RequestRecord) =>
  request.kind === 'failure' ? dismissFailure(tx, request) : closeRequest(tx, request)

/** Takes agents out of their channels, and stops their runs and those that `asked` picks. */
async function unseat(
  hub: Hub,
  tx: Tx,
  seats: Agent[],
  confirmed: boolean,
  asked?: (run: { channelId: string; askedBy?: string[] }) => boolean,
) {
  await stopAffected(
    hub,
    tx,
    (it) => seats.some(({ id, channelId }) => id === it.agentId && channelId === it.channelId) || asked?.(it) === true,
    { code: 'stoppedByRevocation', confirmed },
  )
  for (const seat of seats) await deleteSeat(tx, seat)
}

/** A person leaves channels, and their agents with them. A channel of theirs is passed on. */
export async function leaveChannels(
  hub: Hub,
  tx: Tx,
  personId: string,
  channels: Channel[],
  order: { heir: string; confirmed: boolean },
): Promise<void> {
  const inThese = ({ channelId }: { channelId: string | null }) => channels.some(({ id }) => id === channelId)
  const seats = (await listAgents(tx.db)).filter(inThese)
  const theirs = seats.filter(({ ownerId }) => ownerId === personId)
  await unseat(hub, tx, theirs, order.confirmed, (run) => inThese(run) && run.askedBy?.includes(personId) === true)
  await dropAnswerer(
    tx,
    seats.filter((seat) => !theirs.includes(seat)),
    personId,
  )
  for (const channel of channels) {
    const left = await setMembership(tx, channel, personId, false)
    if (channel.ownerId === personId && !channel.direct) await passOn(tx, left, order.heir)
    await tx.db.deleteFrom('unread').where('personId', '=', personId).where('channelId', '=', channel.id).execute()
    for (const request of await listRequests(tx.db)) {
      if (request.channelId === channel.id && request.ownerId === personId) await withdraw(tx, request)
    }
  }
}

/** Ends one machine, with the devices and invitations that came from it. */
async function endHost(hub: Hub, tx: Tx, host: Host, confirmed: boolean): Promise<void> {
  if (host.local) throw new ProblemError('localHostStays')
  await unseat(
    hub,
    tx,
    (await listAgents(tx.db)).filter(({ hostId }) => hostId === host.id),
    confirmed,
  )
  await forgetSessionsOf(tx, host.id)
  for (const request of await listRequests(tx.db)) {
    if (request.hostId === host.id && request.kind !== 'pause') await withdraw(tx, request)
  }
  await tx.db.updateTable('hosts').set({ revokedAt: tx.now }).where('id', '=', host.id).execute()
  await revokeDevices(tx, host.ownerId, cameFrom(host.id))
  await dropInvitationsFrom(tx, host.id)
  tx.emit({ type: 'host-removed', id: host.id })
}

/** Whoever holds a machine could have joined others by it, so those end too. */
export async function revokeHost(hub: Hub, tx: Tx, host: Host, confirmed: boolean): Promise<void> {
  for (const each of [host, ...joinedThrough(await listHosts(tx.db), host.id)]) await endHost(hub, tx, each, confirmed)
}

export async function revokePerson(
  hub: Hub,
  tx: Tx,
  id: string,
  order: { heir: string; confirmed: boolean },
): Promise<Person> {
  await leaveChannels(hub, tx, id, await listChannels(tx.db), order)
  await unshareWith(tx, id)
  for (const host of hub.hosts.list()) if (host.ownerId === id) await endHost(hub, tx, host, true)
  await revokeDevices(tx, id, () => true)
  await dropInvitationsOf(tx, id)
  return changePerson(tx, id, { revokedAt: tx.now })
}
