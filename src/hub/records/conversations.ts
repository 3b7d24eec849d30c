import { hash } from 'node:crypto'
import type { Tx } from '../store/store.ts'
import type { OpenSession } from './open-sessions.ts'
import type { RunRecord } from './runs.ts'
import { type ConversationRecord, getTask, selectTasks, type TaskRecord, updateTask } from './tasks.ts'

export const hashOfBrief = (brief: string): string => hash('sha256', brief, 'base64url')

/**
 * An agent has a separate conversation for people whom its owner does not trust, so that their words never reach a run
 * at the owner's level.
 */
export const conversationOf = ({ conversations }: TaskRecord, agentId: string, trusted: boolean) =>
  conversations.find((it) => it.agentId === agentId && it.trusted === trusted)

/** What another session needs to resume this session's conversation. `run` is this session's last run. */
export function conversationIn({ state, setup, known, cwd }: OpenSession, run: RunRecord) {
  const { agentId, hostId, provider, trusted } = run
  const { providerSessionId } = state
  // A run that the first release began does not say whose conversation it is.
  if (!providerSessionId || trusted === undefined) return undefined
  const brief = hashOfBrief(JSON.parse(setup).spec.brief)
  return { agentId, trusted, hostId, provider, providerSessionId, known, brief, cwd }
}

/** Makes this the conversation that its agent goes on with in the task, in place of any earlier one. */
export async function setConversation(tx: Tx, taskId: string, conversation: ConversationRecord): Promise<void> {
  const task = await getTask(tx.db, taskId)
  const earlier = conversationOf(task, conversation.agentId, conversation.trusted)
  await updateTask(tx, taskId, { conversations: [...task.conversations.filter((it) => it !== earlier), conversation] })
}

/**
 * Records a conversation that the agent's owner had in a terminal as the one to continue. If it is a different
 * conversation, the agent is given all its context again.
 */
export async function continueFrom(tx: Tx, run: RunRecord, providerSessionId: string): Promise<void> {
  const { taskId, agentId, hostId, provider } = run
  const earlier = conversationOf(await getTask(tx.db, taskId), agentId, true)
  const untold = { agentId, hostId, provider, providerSessionId, trusted: true, known: [], brief: '', cwd: '' }
  const conversation = earlier?.providerSessionId === providerSessionId ? earlier : untold
  await setConversation(tx, taskId, { ...conversation, fromPerson: true })
}

/** Has an agent start anew in each of a channel's tasks. */
export async function forgetConversations(tx: Tx, channelId: string, agentId: string): Promise<void> {
  for (const { id, conversations } of await selectTasks(tx.db, (query) => query.where('channelId', '=', channelId))) {
    const others = conversations.filter((it) => it.agentId !== agentId)
    if (others.length < conversations.length) await updateTask(tx, id, { conversations: others })
  }
}
