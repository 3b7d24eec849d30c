import type { ToolInput, ToolResult } from '../../protocol/tools.ts'
import { channelFor } from '../records/channels.ts'
import { getMessage, getThreadRoot, listMessages } from '../records/messages.ts'
import { messageLine, untrustedBlock } from '../runs/context.ts'
import type { Caller } from './caller.ts'

export async function channelHistory(
  { hub, run, principal }: Caller,
  { channel, thread, before, limit }: ToolInput<'channel_history'>,
): Promise<ToolResult> {
  const { db } = hub.store
  const { id: channelId } = await channelFor(db, principal, 'read', channel ?? run.channelId)
  const { messages, more } = await listMessages(db, {
    channelId,
    scope: thread ? { root: await getThreadRoot(db, channelId, thread) } : 'all',
    before: before ? (await getMessage(db, channelId, before)).seq : undefined,
    limit,
  })
  const block = untrustedBlock('Whole messages, oldest first.', messages.map(messageLine))
  return {
    text: `${block}\n${more ? `For older messages, pass before: "${messages[0]?.id}".` : 'There are no older messages.'}`,
  }
}
