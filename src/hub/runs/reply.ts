import type { Message } from '../../protocol/model.ts'
import { addMessage } from '../records/messages.ts'
import { findOpenSession, saveOpenSession } from '../records/open-sessions.ts'
import { excerptOf, type RunRecord } from '../records/runs.ts'
import type { Tx } from '../store/store.ts'

/** A run replies where it was mentioned, linked to the mention. */
export const replyPlaceOf = ({ id, channelId, threadId, mentionId }: RunRecord) => ({
  channelId,
  threadId,
  runId: id,
  replyTo: mentionId,
})

export async function postAsAgent(
  tx: Tx,
  run: RunRecord,
  post: Pick<Message, 'text' | 'progress'> & {
    key?: string
    notified?: string[]
    attachments?: Message['attachments']
  },
): Promise<Message> {
  const message = await addMessage(tx, {
    ...replyPlaceOf(run),
    ...post,
    kind: 'agent',
    author: run.handle,
    authorId: run.agentId,
  })
  const session = run.sessionId && (await findOpenSession(tx.db, run.sessionId))
  if (session) await saveOpenSession(tx, { ...session, lastWords: excerptOf(message.text) }, [message])
  return message
}
