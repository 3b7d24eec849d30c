import type { Agent, Message } from '../../protocol/model.ts'
import { type Invocation, invocationIn, type ModelChoice } from '../../protocol/own-setup.ts'
import { newestRuns } from '../records/runs.ts'
import type { Db } from '../store/store.ts'

/** A choice holds for an agent's later runs on the task too. An effort goes with the model that it was chosen for. */
export async function choiceFor(db: Db, taskId: string, agentId: string, chosen?: ModelChoice) {
  if (chosen?.model) return chosen
  const [last] = await newestRuns(db, 1, (query) => query.where('taskId', '=', taskId).where('agentId', '=', agentId))
  return last?.choice || chosen ? { ...last?.choice, ...chosen } : undefined
}

/** Only the words of an agent's owner can name a skill. */
export function invocationOf(mention: Message, agent: Pick<Agent, 'ownerId' | 'provider'>): Invocation | undefined {
  const isOwners = mention.kind === 'person' && mention.authorId === agent.ownerId
  return isOwners ? invocationIn(mention.text, agent.provider) : undefined
}
