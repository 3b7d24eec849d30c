import type { Channel } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Hub } from '../hub.ts'
import { findPerson } from '../people/people.ts'
import { stopAffected } from '../runs/stop.ts'
import { newId, type Tx } from '../store/store.ts'
import { channelFor, findChannel, saveChannel } from './channels.ts'

type Settings = Partial<Pick<Channel, 'topic' | 'repo' | 'setupCommand' | 'keepLocal' | 'private'>>

export async function createChannel(tx: Tx, me: PersonPrincipal, settings: Settings & { name: string }) {
  if (await findChannel(tx.db, settings.name)) throw new ProblemError('channelNameTaken', { name: settings.name })
  const defaults = { topic: '', repo: null, setupCommand: null, keepLocal: false, private: false, archived: false }
  const identity = { id: newId('ch'), ownerId: me.id, memberIds: [me.id], createdAt: tx.now }
  return saveChannel(tx, { ...identity, ...defaults, ...settings })
}

type Update = Settings & { channel: string; archived?: boolean; stopRuns?: boolean }

export async function updateChannel(hub: Hub, tx: Tx, me: PersonPrincipal, update: Update): Promise<Channel> {
  const { channel: name, stopRuns = false, ...settings } = update
  // Any member sets the topic; the rest is the owner's.
  const needs = Object.keys(settings).every((key) => key === 'topic') ? 'post' : 'manage'
  const before = await channelFor(tx.db, me, needs, name)
  const channel = { ...before, ...settings }
  const archiving = channel.archived && !before.archived
  if (archiving || channel.repo !== before.repo) {
    const order = { code: archiving ? 'stoppedByArchive' : 'stoppedByFolder', confirmed: stopRuns } as const
    await stopAffected(hub, tx, ({ channelId }) => channelId === channel.id, order)
  }
  return saveChannel(tx, channel)
}

export async function addMember(tx: Tx, me: PersonPrincipal, channelName: string, idOrName: string): Promise<Channel> {
  const { id } = await findPerson(tx.db, idOrName)
  const channel = await channelFor(tx.db, me, id === me.id ? 'read' : 'post', channelName)
  return saveChannel(tx, { ...channel, memberIds: [...new Set([...channel.memberIds, id])] })
}
