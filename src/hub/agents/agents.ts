import type { Agent, Channel } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Db, Tx } from '../store/store.ts'

const seated = (db: Db) =>
  db
    .selectFrom('seats')
    .innerJoin('agents', 'agents.id', 'seats.agentId')
    .select(['id', 'handle', 'provider', 'ownerId', 'hostId', 'channelId'])
    .select(['permissions', 'memory', 'model', 'instructions', 'billing'])
    .orderBy('seats.createdAt')

export const listAgents = (db: Db): Promise<Agent[]> => seated(db).execute()

export const agentsIn = (db: Db, channelId: string): Promise<Agent[]> =>
  seated(db).where('channelId', '=', channelId).execute()

export async function getAgent(db: Db, channel: Channel, handle: string): Promise<Agent> {
  const agent = await seated(db).where('channelId', '=', channel.id).where('handle', '=', handle).executeTakeFirst()
  if (!agent) throw new ProblemError('noSuchAgent', { handle, channel: channel.name })
  return agent
}

/** Every handle that there has ever been. */
export async function takenHandles(db: Db): Promise<string[]> {
  return (await db.selectFrom('agents').select('handle').execute()).map(({ handle }) => handle)
}

export async function saveAgent({ db, emit, now }: Tx, agent: Agent): Promise<Agent> {
  const { id, handle, provider, ownerId, hostId, channelId, ...settings } = agent
  await db
    .insertInto('agents')
    .values({ id, handle, provider, ownerId, hostId })
    .onConflict((conflict) => conflict.column('id').doNothing())
    .execute()
  await db
    .insertInto('seats')
    .values({ channelId, agentId: id, createdAt: now, ...settings })
    .onConflict((conflict) => conflict.columns(['channelId', 'agentId']).doUpdateSet(settings))
    .execute()
  emit({ type: 'agent', agent })
  return agent
}
