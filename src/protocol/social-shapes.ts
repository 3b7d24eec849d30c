import * as z from 'zod'
import { number, text, texts } from './shape.ts'

/** A channel's own messages, or those of one of its threads. */
export const Place = z.object({ channelId: text, threadId: text.nullable() })
export type Place = z.infer<typeof Place>

/** A message that notified a person, by naming them or as a direct message. */
export const PersonMention = Place.extend({ messageId: text, seq: number })
export type PersonMention = z.infer<typeof PersonMention>

/** `personIds` are in the order in which they reacted. */
export const Reaction = z.object({ emoji: text, personIds: texts })
export type Reaction = z.infer<typeof Reaction>
