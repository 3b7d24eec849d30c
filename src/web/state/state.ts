import type { Change, Snapshot } from '../../protocol/live.ts'
import type { DeskRequest, Message, MessagePage, Run } from '../../protocol/model.ts'
import type { Problem } from '../../protocol/problem.ts'

/** A channel's own messages, or one thread's. */
export interface Place {
  channelId: string
  threadId: string | null
}

export const placeKey = ({ channelId, threadId }: Place) => `${channelId}/${threadId ?? ''}`

/** The newest messages of a place, oldest first and without a gap. */
interface Feed {
  messages: Message[]
  more: boolean
  /** Changes were missed since it was loaded. */
  stale: boolean
}

/** A message that the hub has not confirmed. With a `problem` it was refused, and waits for its writer. */
export interface Outgoing extends Place {
  key: string
  text: string
  createdAt: number
  problem: Problem | null
}

export interface State extends Snapshot {
  feeds: Record<string, Feed>
  outbox: Outgoing[]
}

function upsert<Item>(items: Item[], item: Item, same: (other: Item) => boolean): Item[] {
  const index = items.findLastIndex(same)
  return index < 0 ? [...items, item] : items.with(index, item)
}

const put = <Item extends { id: string }>(items: Item[], item: Item) => upsert(items, item, ({ id }) => id === item.id)

/** Later values replace earlier ones with the same id. */
const merge = <Item extends { id: string; seq: number }>(items: Item[], later: Item[]) =>
  [...new Map([...items, ...later].map((item) => [item.id, item])).values()].sort((a, b) => a.seq - b.seq)

function withoutConfirmed({ outbox, me }: State, messages: Message[]) {
  const left = outbox.filter(
    ({ key }) => !messages.some((message) => message.key === key && message.authorId === me.id),
  )
  return left.length === outbox.length ? outbox : left
}

function withMessage(state: State, message: Message): State {
  const feeds = { ...state.feeds }
  // A thread's root shows both in its channel and in its thread.
  for (const threadId of message.threadId ? [message.threadId] : [null, message.id]) {
    const key = placeKey({ channelId: message.channelId, threadId })
    const feed = feeds[key]
    if (!feed || (feed.more && message.seq < (feed.messages[0]?.seq ?? 0))) continue
    feeds[key] = { ...feed, messages: put(feed.messages, message).sort((a, b) => a.seq - b.seq) }
  }
  return { ...state, feeds, outbox: withoutConfirmed(state, [message]) }
}

export function applyChange(state: State, change: Change): State {
  switch (change.type) {
    case 'person': {
      const { person } = change
      return { ...state, people: put(state.people, person), me: person.id === state.me.id ? person : state.me }
    }
    case 'host':
      return { ...state, hosts: put(state.hosts, change.host) }
    case 'channel':
      return { ...state, channels: put(state.channels, change.channel) }
    case 'agent': {
      const { agent } = change
      const agents = upsert(
        state.agents,
        agent,
        ({ id, channelId }) => id === agent.id && channelId === agent.channelId,
      )
      return { ...state, agents }
    }
    case 'message':
      return withMessage(state, change.message)
    case 'run':
      return { ...state, runs: put(state.runs, change.run).sort((a, b) => a.seq - b.seq) }
    case 'request':
      return { ...state, requests: merge(state.requests, [change.request]) }
    case 'request-closed':
      return { ...state, requests: state.requests.filter(({ id }) => id !== change.id) }
  }
}

export const isLive = (run: Run) => run.step !== 'ended'

export const isAsking = (run: Run, requests: DeskRequest[]) => requests.some(({ runId }) => runId === run.id)

/** A snapshot lists every run that is live or has an open session, so one that it leaves out is no longer so. */
const isSettled = (run: Run) => !isLive(run) && run.session?.status !== 'resting'

export function applySnapshot(state: Pick<State, 'runs' | 'feeds' | 'outbox'>, snapshot: Snapshot): State {
  const feeds = Object.entries(state.feeds).map(([key, feed]) => [key, { ...feed, stale: true }])
  return {
    ...snapshot,
    runs: merge(state.runs.filter(isSettled), snapshot.runs),
    feeds: Object.fromEntries(feeds),
    outbox: state.outbox,
  }
}

/** An `older` page goes before what is loaded; any other replaces it. */
export function applyPage(state: State, place: Place, page: MessagePage, older: boolean): State {
  const key = placeKey(place)
  const loaded = older ? state.feeds[key] : undefined
  const feed = {
    messages: merge(loaded?.messages ?? [], page.messages),
    more: page.more,
    stale: loaded?.stale ?? false,
  }
  return {
    ...state,
    feeds: { ...state.feeds, [key]: feed },
    runs: merge(state.runs, page.runs),
    outbox: withoutConfirmed(state, page.messages),
  }
}
