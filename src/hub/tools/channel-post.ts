import { describeProblem } from '../../protocol/problem.ts'
import { steersInTurn } from '../../protocol/steering.ts'
import type { ToolCall, ToolResult } from '../../protocol/tools.ts'
import { authorize } from '../access.ts'
import { getChannel } from '../records/channels.ts'
import { attachFiles, looseFiles } from '../records/files.ts'
import { findByKey } from '../records/messages.ts'
import { getRun, updateRun } from '../records/runs.ts'
import { postAsAgent } from '../runs/reply.ts'
import { planPost, tellThread } from '../runs/wakes.ts'
import type { Caller } from './caller.ts'

export const channelPost = ({ hub, run: { id }, principal }: Caller, call: ToolCall & { name: 'channel_post' }) =>
  hub.store.write(async (tx): Promise<ToolResult> => {
    const { text, to, final, title, body, files = [] } = call.input
    const run = await getRun(tx.db, id)
    const channel = await getChannel(tx.db, run.channelId)
    authorize(principal, { to: 'post', channel })
    const progress = !final || call.fromSubagent
    const { agents, people, refusals } = await planPost(tx.db, channel, { agentId: run.agentId, to, final: !progress })
    const handles = agents.map(({ handle }) => handle)
    const key = `${run.sessionId}/${call.callId}`
    if (!(await findByKey(tx.db, run.channelId, run.agentId, key))) {
      if (run.replyId || run.step !== 'working') {
        return { isError: true, text: 'Not posted: you have already replied. End your turn now.' }
      }
      if (!progress && run.unread?.length) {
        const when = steersInTurn(run.provider)
          ? 'It follows now, or when you end your turn.'
          : 'End your turn to get it.'
        return { isError: true, text: `Not posted: you have another mention. ${when} Then reply once, to all of them.` }
      }
      if (!progress && run.planning) {
        return {
          isError: true,
          text: 'Not posted: you are planning. Present your plan first, and reply after its approval.',
        }
      }
      const attachments = await looseFiles(tx.db, run.channelId, run.ownerId, files)
      const message = await postAsAgent(tx, run, {
        text,
        progress,
        key,
        attachments,
        notified: people.map(({ id }) => id),
      })
      if (!progress)
        await updateRun(tx, id, { replyId: message.id, title: title?.trim() || null, body: body?.trim(), to: handles })
      await attachFiles(tx, message)
      await tellThread(tx, message, refusals)
    }
    const lines = [
      call.fromSubagent
        ? 'Posted as progress: only the main agent can give the final reply.'
        : progress
          ? 'Posted as progress. Go on.'
          : 'Posted.',
      ...handles.map((handle) => `@${handle} will be woken once your work is published.`),
      ...refusals.map(describeProblem),
      ...(progress ? [] : ['End your turn now.']),
    ]
    return { text: lines.join(' ') }
  })
