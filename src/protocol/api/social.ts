import * as z from 'zod'
import { Channel, Message } from '../model.ts'
import { channel, id } from '../schemas.ts'
import { Place } from '../social-shapes.ts'
import { call } from './call.ts'

export const mentions = {
  /** The messages in channels that notified the caller, newest first. `before` is a message's `seq`. */
  list: call(
    z.object({ mentions: z.array(z.object({ message: Message, unread: z.boolean() })), more: z.boolean() }),
  ).input(
    z.object({
      unread: z.boolean().default(false),
      before: z.int().optional(),
      limit: z.int().min(1).max(1000).default(50),
    }),
  ),
  /** Marks those in these messages as read, or without `ids` all that `list` has. `channels/markRead` does so too. */
  markRead: call(z.null()).input(z.object({ ids: z.array(id).max(1000).optional() })),
}

export const mutes = {
  list: call(z.array(Place)),
  /** A muted channel or thread raises no notification and shows no unread mark. `thread` is any message of it. */
  set: call(Place).input(z.object({ channel, thread: id.optional(), muted: z.boolean() })),
}

export const directs = {
  /** The caller's direct conversations, which `channels/list` leaves out. With `person`, only the one with them. */
  list: call(z.array(Channel)).input(z.object({ person: id.optional() })),
  /** The one with this person, by name or id, which is begun if need be. Give its `id` as `channel` to `messages/post`. */
  open: call(Channel).input(z.object({ person: id })),
}
