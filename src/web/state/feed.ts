import type { Message } from '../../protocol/model.ts'

/** A stretch of a place's messages, oldest first and without a gap. */
export interface Feed {
  messages: Message[]
  /** Whether the place has more before it, and after it. */
  older: boolean
  newer: boolean
  /** Changes were missed since it was loaded. */
  stale: boolean
}

/** A feed that nobody scrolls stops taking live messages at this length. It is also the API's largest page. */
export const LONGEST_FEED = 1000
/** A trim leaves this many messages on the far side of the reader, once there are twice as many. */
const KEPT = 150

/** Later values replace earlier ones with the same id. */
export const merge = <Item extends { id: string; seq: number }>(items: Item[], later: Item[]) =>
  [...new Map([...items, ...later].map((item) => [item.id, item])).values()].sort((a, b) => a.seq - b.seq)

export const firstSeq = ({ messages }: Feed) => messages[0]?.seq ?? 0
export const lastSeq = ({ messages }: Feed) => messages.at(-1)?.seq ?? 0

/** Whether a message with this `seq` would be in the feed. */
export const covers = (feed: Feed, seq: number) =>
  (!feed.older || seq >= firstSeq(feed)) && (!feed.newer || seq <= lastSeq(feed))

export function withMessage(feed: Feed, message: Message): Feed {
  if (!covers(feed, message.seq)) return feed
  if (feed.messages.length >= LONGEST_FEED && message.seq > lastSeq(feed)) return { ...feed, newer: true }
  return { ...feed, messages: merge(feed.messages, [message]) }
}

/**
 * Drops messages that are far from the one with this `seq`, at one end only, since a list cannot keep its scroll
 * position if both ends change.
 */
export function trimmed(feed: Feed, seq: number): Feed {
  const { messages } = feed
  const above = messages.filter((message) => message.seq < seq).length
  if (above > 2 * KEPT) return { ...feed, messages: messages.slice(above - KEPT), older: true }
  if (messages.length - above > 2 * KEPT) return { ...feed, messages: messages.slice(0, above + KEPT), newer: true }
  return feed
}
