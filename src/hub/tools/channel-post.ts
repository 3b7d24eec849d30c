import type { ToolCall, ToolResult } from '../../protocol/tools.ts'
import { authorize } from '../access.ts'
import { getChannel } from '../channels/channels.ts'
import { findByKey } from '../messages/messages.ts'
import { getRun, updateRun } from '../runs/records.ts'
import { postAsAgent } from '../runs/reply.ts'
import type { Caller } from './caller.ts'

export const channelPost = ({ hub, run: { id }, principal }: Caller, call: ToolCall & { name: 'channel_post' }) =>
  hub.store.write(async (tx): Promise<ToolResult> => {
    const { text, to, final, title } = call.input
    const run = await getRun(tx.db, id)
    authorize(principal, { to: 'post', channel: await getChannel(tx.db, run.channelId) })
    const progress = !final || call.fromSubagent
    const key = `${run.sessionId}/${call.callId}`
    if (!(await findByKey(tx.db, run.channelId, run.agentId, key))) {
      if (run.replyId || run.step !== 'working') {
        return { isError: true, text: 'Not posted: you have already replied. End your turn now.' }
      }
      const message = await postAsAgent(tx, run, { text, progress, key })
      if (!progress) await updateRun(tx, id, { replyId: message.id, title: title?.trim() || null })
    }
    const unwoken = to.length > 0 ? ' Nobody was woken: in this channel only people wake agents.' : ''
    if (call.fromSubagent)
      return { text: `Posted as progress: only the main agent can give the final reply.${unwoken}` }
    return { text: progress ? `Posted as progress. Go on.${unwoken}` : `Posted.${unwoken} End your turn now.` }
  })
