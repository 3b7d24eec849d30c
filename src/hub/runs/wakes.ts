import type { Agent, Channel, Message, Person } from '../../protocol/model.ts'
import type { Problem } from '../../protocol/problem.ts'
import { normalName, oneLine } from '../../protocol/text.ts'
import { listAgents } from '../records/agents.ts'
import { addNotice } from '../records/messages.ts'
import { listPeople } from '../records/people.ts'
import type { Db, Tx } from '../store/store.ts'

const NAME_CHARACTERS = 80

export interface WakePlan {
  agents: Agent[]
  people: Person[]
  /** Why each of the others is left out. */
  refusals: Problem[]
}

interface Post {
  /** The agent that posts. */
  agentId: string
  to: string[]
  final: boolean
}

export const takesWakes = (channel: Channel, agent: Agent): boolean => channel.room || agent.peers

function refusalOf(channel: Channel, agent: Agent, { agentId, final }: Post, woken: number): Problem | undefined {
  const params = { handle: agent.handle }
  if (agent.id === agentId) return { code: 'wakeSelf', params }
  if (!takesWakes(channel, agent)) return { code: 'wakeClosed', params }
  if (!final) return { code: 'wakeProgress', params }
  if (channel.halt) return { code: 'wakeHalted', params }
  return woken < channel.wakeLimit ? undefined : { code: 'wakeLimit', params: { ...params, limit: channel.wakeLimit } }
}

/** Whom the `to` of an agent's post reaches, as things stand. */
export async function planPost(db: Db, channel: Channel, post: Post): Promise<WakePlan> {
  const plan: WakePlan = { agents: [], people: [], refusals: [] }
  if (post.to.length === 0) return plan
  const agents = await listAgents(db, channel.id)
  const members = (await listPeople(db)).filter(({ id }) => channel.memberIds.includes(id))
  for (const name of new Set(post.to.map(normalName))) {
    const agent = agents.find(({ handle }) => handle === name)
    const person = members.find((member) => normalName(member.name) === name)
    const refusal = agent && refusalOf(channel, agent, post, plan.agents.length)
    if (refusal) plan.refusals.push(refusal)
    else if (agent) plan.agents.push(agent)
    else if (person) plan.people.push(person)
    else plan.refusals.push({ code: 'wakeUnknown', params: { name: oneLine(name, NAME_CHARACTERS) } })
  }
  return plan
}

/** Posts notices beside an agent's post that say what came of it. */
export async function tellThread(tx: Tx, { channelId, threadId, id }: Message, problems: Problem[]): Promise<void> {
  for (const problem of problems) await addNotice(tx, { channelId, threadId, replyTo: id }, problem)
}
