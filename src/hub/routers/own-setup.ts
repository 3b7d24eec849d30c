import { authorize } from '../access.ts'
import { choicesOf } from '../agents/choices.ts'
import { refuseAgents } from '../people/not-an-agent.ts'
import { getAgent } from '../records/agents.ts'
import { channelFor } from '../records/channels.ts'
import { runFor } from '../records/runs.ts'
import { api } from './api.ts'

export const setup = {
  propose: api.setup.propose.handler(({ input: { host, path }, context: { hub, me } }) =>
    hub.hosts.commands(hub.hosts.of(me, host).id).propose({ path }),
  ),

  accept: api.setup.accept.handler(async ({ input: { host, ...acceptance }, context }) => {
    const { hub, me } = context
    await refuseAgents(context)
    await hub.hosts.commands(hub.hosts.of(me, host).id).acceptProposal(acceptance)
    return null
  }),

  choices: api.setup.choices.handler(async ({ input, context: { hub, me } }) => {
    const channel = await channelFor(hub.store.db, me, 'read', input.channel)
    const agent = await getAgent(hub.store.db, channel, input.handle)
    authorize(me, { to: 'control', ownerId: agent.ownerId })
    return choicesOf(hub, channel, agent)
  }),

  loaded: api.setup.loaded.handler(async ({ input, context: { hub, me } }) => {
    const { ownerId, loaded = [] } = await runFor(hub.store.db, me, 'read', input.id)
    authorize(me, { to: 'control', ownerId })
    return loaded
  }),
}
