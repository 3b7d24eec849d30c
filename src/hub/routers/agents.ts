import { freeHandle } from '../../protocol/mentions.ts'
import type { Agent } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { type ProviderId, providerIds } from '../../protocol/provider.ts'
import { authorize, may, type PersonPrincipal } from '../access.ts'
import { addAgent, changeSettings } from '../agents/add.ts'
import { checkSource } from '../agents/clone.ts'
import { agentSeenBy, deleteSeat, getAgent, handlesFor, listAgents } from '../records/agents.ts'
import { channelFor, readableChannels } from '../records/channels.ts'
import { forgetConversations } from '../records/conversations.ts'
import { getThreadRoot, messagesOfRuns } from '../records/messages.ts'
import { takenNames } from '../records/names.ts'
import { newestRuns, toRun } from '../records/runs.ts'
import { tasksOfRuns, toTask } from '../records/tasks.ts'
import { stopAffected } from '../runs/stop.ts'
import { warm } from '../runs/warm.ts'
import { dismissResidents } from '../sessions/dismiss.ts'
import type { Db } from '../store/store.ts'
import { api } from './api.ts'

async function seatFor(db: Db, me: PersonPrincipal, to: 'read' | 'post', input: { channel: string; handle: string }) {
  const channel = await channelFor(db, me, to, input.channel)
  return { channel, agent: await getAgent(db, channel, input.handle) }
}

const atSeatOf = (agent: Agent) => (other: { channelId: string; agentId: string }) =>
  other.channelId === agent.channelId && other.agentId === agent.id

export const agents = {
  list: api.agents.list.handler(async ({ input, context: { hub, me } }) => {
    const channel = await channelFor(hub.store.db, me, 'read', input.channel)
    return (await listAgents(hub.store.db, channel.id)).map((agent) => agentSeenBy(me, agent))
  }),

  handles: api.agents.handles.handler(async ({ context: { hub, me } }) =>
    (await handlesFor(hub.store.db, me)).map(({ id, ...handle }) => handle),
  ),

  nextHandles: api.agents.nextHandles.handler(async ({ context: { hub } }) => {
    const taken = await takenNames(hub.store.db, hub.clock.now())
    return Object.fromEntries(providerIds.map((id) => [id, freeHandle(id, taken)])) as Record<ProviderId, string>
  }),

  add: api.agents.add.handler(async ({ input: { channel: name, host: machine, ...input }, context: { hub, me } }) => {
    const channel = await channelFor(hub.store.db, me, 'post', name)
    const host = hub.hosts.of(me, machine)
    if (input.provider === 'acp') await hub.hosts.commands(host.id).checkCommand({ command: input.command ?? null })
    // A setup command can be read and approved later.
    if (channel.repo) await checkSource(hub, { ...channel, setupCommand: null }, host.id)
    // While the host answered, the person may have left the channel, or the machine been revoked.
    const agent = await hub.store.write(async (tx) =>
      addAgent(tx, await channelFor(tx.db, me, 'post', channel.id), hub.hosts.get(host.id), input),
    )
    warm(hub, channel, agent, me.id)
    return agent
  }),

  update: api.agents.update.handler(
    async ({ input: { channel, handle, stopRuns, ...settings }, context: { hub, me } }) => {
      const { provider, ownerId, hostId, command } = (await seatFor(hub.store.db, me, 'read', { channel, handle }))
        .agent
      authorize(me, { to: 'control', ownerId })
      if (provider === 'acp' && settings.command !== undefined && settings.command !== command) {
        await hub.hosts.commands(hostId).checkCommand({ command: settings.command })
      }
      return hub.store.write(async (tx) => {
        const { agent, channel: place } = await seatFor(tx.db, me, 'read', { channel, handle })
        const changed = await changeSettings(tx, agent, settings)
        if (changed.peers && !agent.peers && !place.room) {
          await stopAffected(hub, tx, atSeatOf(agent), { code: 'stoppedByPeers', confirmed: stopRuns })
        }
        // A session keeps the settings that it was started with.
        if (JSON.stringify(changed) !== JSON.stringify(agent)) await dismissResidents(tx, atSeatOf(agent))
        return changed
      })
    },
  ),

  remove: api.agents.remove.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const { channel, agent } = await seatFor(tx.db, me, 'read', input)
      if (!may(me, { to: 'manage', channel })) authorize(me, { to: 'control', ownerId: agent.ownerId })
      await stopAffected(hub, tx, atSeatOf(agent), { code: 'stoppedByRemoval', confirmed: input.stopRuns })
      await deleteSeat(tx, agent)
      return null
    }),
  ),

  startFresh: api.agents.startFresh.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const { agent } = await seatFor(tx.db, me, 'post', input)
      await dismissResidents(tx, atSeatOf(agent))
      await forgetConversations(tx, agent.channelId, agent.id)
      tx.emit({ type: 'agent', agent })
      return null
    }),
  ),

  history: api.agents.history.handler(async ({ input: { handle, before, limit }, context: { hub, me } }) => {
    const { db } = hub.store
    const agent = (await handlesFor(db, me)).find((agent) => agent.handle === handle)
    if (!agent) throw new ProblemError('noSuchHandle', { handle })
    const mine = (await readableChannels(db, me))
      .filter(({ memberIds }) => memberIds.includes(me.id))
      .map(({ id }) => id)
    const found = await newestRuns(db, limit + 1, (query) =>
      query
        .where('agentId', '=', agent.id)
        .where('channelId', 'in', mine)
        .where('seq', '<', before ?? Number.MAX_SAFE_INTEGER),
    )
    const runs = found.slice(0, limit).reverse()
    return {
      runs: runs.map(toRun),
      tasks: (await tasksOfRuns(db, runs)).map(toTask),
      messages: await messagesOfRuns(db, runs),
      more: found.length > limit,
    }
  }),

  checkFolder: api.agents.checkFolder.handler(async ({ input, context: { hub, me } }) => {
    const { channel, agent } = await seatFor(hub.store.db, me, 'read', input)
    await checkSource(hub, channel, agent.hostId)
    return null
  }),

  warm: api.agents.warm.handler(async ({ input, context: { hub, me } }) => {
    const { channel, agent } = await seatFor(hub.store.db, me, 'post', input)
    const root = input.thread ? await getThreadRoot(hub.store.db, channel.id, input.thread) : undefined
    warm(hub, channel, agent, me.id, { root })
    return null
  }),
}
