import type { ToolInput, ToolResult } from '../../protocol/tools.ts'
import { channelFor } from '../channels/channels.ts'
import { findByKey } from '../messages/messages.ts'
import { updateRun } from '../runs/records.ts'
import { postAsAgent } from '../runs/reply.ts'
import type { Caller } from './caller.ts'

export async function channelPost(
  { tx, run, principal, key, fromSubagent }: Caller,
  { text, to, final, title }: ToolInput<'channel_post'>,
): Promise<ToolResult> {
  await channelFor(tx.db, principal, 'post', run.channelId)
  const progress = !final || fromSubagent
  if (!(await findByKey(tx.db, run.channelId, run.agentId, key))) {
    if (run.replyId) return { isError: true, text: 'Not posted: you have already replied. End your turn now.' }
    const message = await postAsAgent(tx, run, { text, progress, key })
    if (!progress) await updateRun(tx, run.id, { replyId: message.id, title: title?.trim() || null })
  }
  const unwoken = to.length > 0 ? ' Nobody was woken: in this channel only people wake agents.' : ''
  if (fromSubagent) return { text: `Posted as progress: only the main agent can give the final reply.${unwoken}` }
  return { text: progress ? `Posted as progress. Go on.${unwoken}` : `Posted.${unwoken} End your turn now.` }
}
