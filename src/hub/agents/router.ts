import { freeHandle } from '../../protocol/mentions.ts'
import type { AgentSettings } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { authorize } from '../access.ts'
import { api } from '../api.ts'
import { channelFor } from '../channels/channels.ts'
import { warm } from '../runs/prepare.ts'
import { newId } from '../store/store.ts'
import { agentsIn, getAgent, saveAgent, takenHandles } from './agents.ts'

const defaults: AgentSettings = {
  permissions: 'ask',
  memory: 'fresh',
  model: null,
  instructions: null,
  billing: 'auto',
}

/** The author of notices, which no agent may pose as. */
const RESERVED = ['thorp']

export const agents = {
  list: api.agents.list.handler(async ({ input, context: { hub, me } }) => {
    const channel = await channelFor(hub.store.db, me, 'read', input.channel)
    return agentsIn(hub.store.db, channel.id)
  }),

  add: api.agents.add.handler(async ({ input: { channel: name, ...input }, context: { hub, me } }) => {
    const channel = await channelFor(hub.store.db, me, 'post', name)
    const host = hub.hosts.of(me.id)
    const agent = await hub.store.write(async (tx) => {
      const handle = freeHandle(input.handle ?? input.provider, [...RESERVED, ...(await takenHandles(tx.db))])
      if (input.handle && input.handle !== handle) {
        throw new ProblemError('handleTaken', { handle: input.handle, free: handle })
      }
      const identity = { id: newId('agent'), channelId: channel.id, handle, ownerId: me.id, hostId: host.id }
      return saveAgent(tx, { ...defaults, ...input, ...identity })
    })
    warm(hub, channel, agent)
    return agent
  }),

  update: api.agents.update.handler(({ input: { channel, handle, ...settings }, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const agent = await getAgent(tx.db, await channelFor(tx.db, me, 'read', channel), handle)
      authorize(me, { to: 'control', ownerId: agent.ownerId })
      return saveAgent(tx, { ...agent, ...settings })
    }),
  ),

  warm: api.agents.warm.handler(async ({ input, context: { hub, me } }) => {
    const channel = await channelFor(hub.store.db, me, 'post', input.channel)
    warm(hub, channel, await getAgent(hub.store.db, channel, input.handle))
    return null
  }),
}
