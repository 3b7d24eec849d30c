import { emojiOf } from '../../protocol/emoji.ts'
import { limits } from '../../protocol/limits.ts'
import type { Message } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { PersonPrincipal } from '../access.ts'
import { channelFor } from '../records/channels.ts'
import { getMessage, updateMessage } from '../records/messages.ts'
import type { Tx } from '../store/store.ts'

/** A reaction is no message: it is not unread, notifies nobody and wakes no agent. */
export async function react(
  tx: Tx,
  me: PersonPrincipal,
  { id, emoji: typed, remove }: { id: string; emoji: string; remove: boolean },
): Promise<Message> {
  const message = await getMessage(tx.db, null, id)
  await channelFor(tx.db, me, 'post', message.channelId)
  if (message.deletedAt) throw new ProblemError('messageDeleted')
  const emoji = emojiOf(typed)
  if (!emoji) throw new ProblemError('notAnEmoji', { text: typed })

  const before = message.reactions.find((reaction) => reaction.emoji === emoji)
  const earlier = before?.personIds ?? []
  if (earlier.includes(me.id) !== remove) return message
  if (!before && message.reactions.length >= limits.reactions)
    throw new ProblemError('tooManyReactions', { limit: limits.reactions })
  const after = { emoji, personIds: remove ? earlier.filter((other) => other !== me.id) : [...earlier, me.id] }
  const all = before ? message.reactions.map((each) => (each === before ? after : each)) : [...message.reactions, after]
  return updateMessage(tx, message, { reactions: all.filter(({ personIds }) => personIds.length > 0) })
}
