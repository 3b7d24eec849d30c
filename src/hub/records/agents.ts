import { sql } from 'kysely'
import { agentDefaults } from '../../protocol/agent-defaults.ts'
import type { Agent, Channel, Handle, Run } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { may, type PersonPrincipal, type RunPrincipal } from '../access.ts'
import type { Db, Tx } from '../store/store.ts'
import { getChannel, readableChannels } from './channels.ts'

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

/** The agents that a person may know of: their own, and those that are or have worked where they can read. */
export async function handlesFor(db: Db, me: PersonPrincipal): ReturnType<typeof listHandles> {
  const readable = (await readableChannels(db, me)).map(({ id }) => id)
  const inSight = (table: 'seats' | 'runs') =>
    db
      .selectFrom(table)
      .select('agentId')
      .where('agentId', '=', sql.ref<string>('agents.id'))
      .where('channelId', 'in', readable)
  const seen = await db
    .selectFrom('agents')
    .select('id')
    .where((eb) => eb.or([eb('ownerId', '=', me.id), eb.exists(inSight('seats')), eb.exists(inSight('runs'))]))
    .execute()
  const ids = new Set(seen.map(({ id }) => id))
  return (await listHandles(db)).filter(({ id }) => ids.has(id))
}

/** An agent as one person may see it. Its instructions and command may hold secrets, so only its owner gets them. */
export const agentSeenBy = (me: PersonPrincipal, agent: Agent): Agent =>
  may(me, { to: 'control', ownerId: agent.ownerId }) ? agent : { ...agent, instructions: null, command: null }

export async function dropAnswerer(tx: Tx, seats: Agent[], personId: string): Promise<void> {
  for (const seat of seats.filter(({ answerers }) => answerers.includes(personId))) {
    await saveAgent(tx, { ...seat, answerers: seat.answerers.filter((id) => id !== personId) })
  }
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

export async function principalOfRun(db: Db, run: Pick<Run, 'agentId' | 'channelId'>): Promise<RunPrincipal> {
  const seats = (await listAgents(db)).filter(({ id }) => id === run.agentId)
  return { type: 'run', channelId: run.channelId, memberOf: seats.map(({ channelId }) => channelId) }
}
