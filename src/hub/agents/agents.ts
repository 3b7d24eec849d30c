import { agentDefaults } from '../../protocol/agent-defaults.ts'
import type { Agent, Channel, Handle } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { getChannel } from '../channels/channels.ts'
import type { Db, Tx } from '../store/store.ts'

/** The agents of one channel or of all, in the order in which they were added. */
export async function listAgents(db: Db, channelId?: string): Promise<Agent[]> {
  const seated = db
    .selectFrom('seats')
    .innerJoin('agents', 'agents.id', 'seats.agentId')
    .select(['id', 'handle', 'provider', 'ownerId', 'hostId', 'channelId', 'settings'])
    .orderBy('seats.createdAt')
  const rows = await (channelId ? seated.where('channelId', '=', channelId) : seated).execute()
  return rows.map(({ settings, ...row }) => {
    const stored = JSON.parse(settings)
    return { ...row, ...agentDefaults, ...stored, tools: { ...agentDefaults.tools, ...stored.tools } }
  })
}

export async function getAgent(db: Db, channel: Channel, handle: string): Promise<Agent> {
  const agent = (await listAgents(db, channel.id)).find((agent) => agent.handle === handle)
  if (!agent) throw new ProblemError('noSuchAgent', { handle, channel: channel.name })
  return agent
}

/** Every handle that there has ever been. */
export async function listHandles(db: Db): Promise<(Handle & Pick<Agent, 'id'>)[]> {
  const seated = new Set((await db.selectFrom('seats').select('agentId').execute()).map(({ agentId }) => agentId))
  const agents = await db.selectFrom('agents').selectAll().orderBy('handle').execute()
  return agents.map((agent) => ({ ...agent, retired: !seated.has(agent.id) }))
}

export async function deleteSeat({ db, emit }: Tx, { id, channelId }: Agent): Promise<void> {
  await db.deleteFrom('seats').where('channelId', '=', channelId).where('agentId', '=', id).execute()
  emit({ type: 'agent-removed', id, channelId })
}

export async function saveAgent({ db, emit, now }: Tx, agent: Agent): Promise<Agent> {
  const { id, handle, provider, ownerId, hostId, channelId, ...rest } = agent
  const settings = JSON.stringify(rest)
  await db
    .insertInto('agents')
    .values({ id, handle, provider, ownerId, hostId })
    .onConflict((conflict) => conflict.column('id').doNothing())
    .execute()
  await db
    .insertInto('seats')
    .values({ channelId, agentId: id, createdAt: now, settings })
    .onConflict((conflict) => conflict.columns(['channelId', 'agentId']).doUpdateSet({ settings }))
    .execute()
  emit({ type: 'agent', agent })
  return agent
}

/** An agent and its channel, unless it has left it. */
export async function findSeat(db: Db, { channelId, agentId }: { channelId: string | null; agentId: string | null }) {
  const agent = channelId && agentId ? (await listAgents(db, channelId)).find(({ id }) => id === agentId) : undefined
  return agent && { agent, channel: await getChannel(db, agent.channelId) }
}
