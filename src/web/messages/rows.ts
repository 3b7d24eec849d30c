import { shallow } from 'zustand/shallow'
import type { Message, Person } from '../../protocol/model.ts'
import type { Outgoing } from '../state/state.ts'
import { sameDay } from '../ui/format.ts'

const GROUP_MS = 5 * 60_000

export interface Row {
  /** The same before and after the hub confirms a message, so that its row stays in place. */
  key: string
  message: Message
  /** Set until the hub has confirmed the message. */
  outgoing?: Outgoing
  /** Deleted, with no thread or run that needs a placeholder. */
  hidden: boolean
  newDay: boolean
  /** Follows its author's last message closely enough to go without a name. */
  grouped: boolean
  /** Answers a mention that the message before it does not already lead to. */
  quotes: boolean
}

const unconfirmed = ({ key, channelId, threadId, text, attachments, createdAt }: Outgoing, me: Person): Message => ({
  id: key,
  seq: Number.POSITIVE_INFINITY,
  key,
  channelId,
  threadId,
  text,
  attachments,
  createdAt,
  kind: 'person',
  author: me.name,
  authorId: me.id,
  problem: null,
  runId: null,
  scheduleId: null,
  replyTo: null,
  progress: false,
  replyCount: 0,
  lastReplyAt: null,
  editedAt: null,
  deletedAt: null,
  notified: [],
  reactions: [],
})

const lastRows = new WeakMap<Message, Row>()

/** A row that has not changed stays the same object, and so is not drawn again. */
function steady(row: Row): Row {
  const last = lastRows.get(row.message)
  if (last && shallow(last, row)) return last
  lastRows.set(row.message, row)
  return row
}

/** `mentionIds` are the messages with a run card, below which the author is named again. */
export function toRows(
  messages: Message[],
  outbox: Outgoing[],
  me: Person,
  threadId: string | null,
  mentionIds: Set<string>,
): Row[] {
  const all: Pick<Row, 'message' | 'outgoing'>[] = [
    ...messages.map((message) => ({ message })),
    ...outbox.map((outgoing) => ({ message: unconfirmed(outgoing, me), outgoing })),
  ]
  let shown: Message | undefined
  return all.map(({ message, outgoing }) => {
    const before = shown
    const { id, deletedAt, replyCount, runId, progress } = message
    const hidden =
      deletedAt !== null && replyCount === 0 && id !== threadId && !mentionIds.has(id) && (!runId || progress)
    if (!hidden) shown = message
    const newDay = before ? !sameDay(before.createdAt, message.createdAt) : !threadId
    const follows =
      before &&
      before.replyCount === 0 &&
      before.id !== threadId &&
      !mentionIds.has(before.id) &&
      !newDay &&
      message.createdAt - before.createdAt < GROUP_MS
    return steady({
      key: message.key ? `${message.authorId}/${message.key}` : message.id,
      message,
      outgoing,
      hidden,
      newDay,
      grouped: Boolean(
        follows &&
          message.kind !== 'notice' &&
          before.authorId === message.authorId &&
          before.scheduleId === message.scheduleId &&
          before.replyTo === message.replyTo,
      ),
      quotes: Boolean(message.replyTo && message.replyTo !== before?.id && message.replyTo !== before?.replyTo),
    })
  })
}
