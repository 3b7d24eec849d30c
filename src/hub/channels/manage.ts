import type { Channel } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { letBackIn, setMembership } from '../people/lockouts.ts'
import { handOver } from '../people/ownership.ts'
import { leaveChannels } from '../people/revoke.ts'
import { channelFor, findChannel, saveChannel } from '../records/channels.ts'
import { findPerson, getPerson } from '../records/people.ts'
import { enforceBudget } from '../rooms/halt.ts'
import { stopAffected } from '../runs/stop.ts'
import { newId, type Tx } from '../store/store.ts'

type Settings = Partial<
  Omit<
    Channel,
    | 'id'
    | 'name'
    | 'ownerId'
    | 'memberIds'
    | 'lockedOutIds'
    | 'createdAt'
    | 'halt'
    | 'direct'
    | 'setupBy'
    | 'devBy'
    | 'checkBy'
    | 'readFoldersBy'
  >
>

const defaults = {
  topic: '',
  repo: null,
  setupCommand: null,
  keepLocal: false,
  base: null,
  branchName: null,
  draft: false,
  autoUpdate: false,
  private: false,
  archived: false,
  room: false,
  wakeLimit: 3,
  turnLimit: 20,
  budgetUsd: null,
  halt: null,
  direct: null,
  repoBy: null,
  setupBy: null,
  devCommand: null,
  devBy: null,
  checkCommand: null,
  checkBy: null,
  checkTries: 2,
  checkMinutes: 15,
  allowedHosts: [],
  readFolders: [],
  readFoldersBy: null,
}

function withSettings(before: Channel, me: PersonPrincipal, settings: Settings): Channel {
  const channel = {
    ...before,
    ...(settings.repo && { repoBy: me.id }),
    // A form sends every field back, so an unchanged command must not count as approved by the sender.
    ...(settings.setupCommand && settings.setupCommand !== before.setupCommand && { setupBy: me.id }),
    ...(settings.devCommand && settings.devCommand !== before.devCommand && { devBy: me.id }),
    ...(settings.checkCommand && settings.checkCommand !== before.checkCommand && { checkBy: me.id }),
    ...(settings.readFolders && `${settings.readFolders}` !== `${before.readFolders}` && { readFoldersBy: me.id }),
    ...settings,
  }
  if (channel.budgetUsd !== null && !channel.room) throw new ProblemError('notARoom', { name: channel.name })
  return channel
}

export function newChannel({ now }: Tx, me: PersonPrincipal, name: string): Channel {
  return { ...defaults, id: newId('ch'), name, ownerId: me.id, memberIds: [me.id], lockedOutIds: [], createdAt: now }
}

export async function createChannel(tx: Tx, me: PersonPrincipal, { name, ...settings }: Settings & { name: string }) {
  if (await findChannel(tx.db, name)) throw new ProblemError('channelNameTaken', { name })
  return saveChannel(tx, withSettings(newChannel(tx, me, name), me, settings))
}

type Update = Settings & { channel: string; owner?: string; stopRuns?: boolean }

export async function updateChannel(hub: Hub, tx: Tx, me: PersonPrincipal, update: Update): Promise<Channel> {
  const { channel: name, owner, stopRuns = false, ...settings } = update
  // Any member can set the topic. Only the owner can change the rest.
  const needs = !owner && Object.keys(settings).every((key) => key === 'topic') ? 'post' : 'manage'
  const before = await channelFor(tx.db, me, needs, name)
  if (before.direct) throw new ProblemError('directIsFixed')
  let channel = withSettings(before, me, settings)
  // An admin would otherwise shut themselves out.
  if (channel.private && !channel.memberIds.includes(me.id)) channel = await setMembership(tx, channel, me.id, true)
  const next = owner && (await findPerson(tx.db, owner))
  if (next && next.id !== channel.ownerId) {
    if (!channel.memberIds.includes(next.id)) throw new ProblemError('ownerNotMember', { name: next.name })
    channel = await handOver(tx, channel, next.id)
  }
  const archiving = channel.archived && !before.archived
  if (archiving || channel.repo !== before.repo) {
    const order = { code: archiving ? 'stoppedByArchive' : 'stoppedByFolder', confirmed: stopRuns } as const
    await stopAffected(hub, tx, ({ channelId }) => channelId === channel.id, order)
  }
  return enforceBudget(hub, tx, await saveChannel(tx, channel))
}

export async function addMember(tx: Tx, me: PersonPrincipal, channelName: string, idOrName: string): Promise<Channel> {
  const { id, name } = await findPerson(tx.db, idOrName)
  const channel = await channelFor(tx.db, me, 'read', channelName)
  // Anyone who can read a private channel is a member, and may do this even after it is archived.
  if (channel.private && channel.lockedOutIds.includes(id)) {
    const { name: by } = await getPerson(tx.db, me.id)
    return letBackIn(tx, channel, id, { code: 'letBackIn', params: { name, by } })
  }
  if (channel.direct) throw new ProblemError('directIsFixed')
  if (id !== me.id) await channelFor(tx.db, me, 'post', channel.id)
  return setMembership(tx, channel, id, true)
}

export async function removeMember(
  hub: Hub,
  tx: Tx,
  me: PersonPrincipal,
  order: { channel: string; person: string; stopRuns: boolean },
) {
  const { id } = await findPerson(tx.db, order.person)
  const channel = await channelFor(tx.db, me, id === me.id ? 'read' : 'manage', order.channel)
  if (channel.direct) throw new ProblemError('directIsFixed')
  if (channel.ownerId === id && id !== me.id) throw new ProblemError('ownerStays')
  if (channel.ownerId === id && channel.memberIds.every((member) => member === id)) throw new ProblemError('lastMember')
  await leaveChannels(hub, tx, id, [channel], { heir: me.id, confirmed: order.stopRuns })
}
