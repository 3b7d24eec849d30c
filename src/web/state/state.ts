import type { Change, Snapshot } from '../../protocol/live.ts'
import type { Attachment, DeskRequest, Message, Run } from '../../protocol/model.ts'
import type { ModelChoice } from '../../protocol/own-setup.ts'
import type { Problem } from '../../protocol/problem.ts'
import type { Place } from '../../protocol/social.ts'
import type { Task } from '../../protocol/task.ts'
import { type Feed, merge, withMessage } from './feed.ts'

export type { Place }

export const placeKey = ({ channelId, threadId }: Place) => `${channelId}/${threadId ?? ''}`

/** Feeds beyond this many are forgotten, the longest unused first. */
const MOST_FEEDS = 16

/** A message that the hub has not confirmed. With a `problem` it was refused, and waits for its writer. */
export interface Outgoing extends Place, ModelChoice {
  key: string
  text: string
  attachments: Attachment[]
  /** It waits for the run under way, and does not steer it. */
  queue?: boolean
  /** The pull request that it continues. */
  from?: string
  plan?: boolean
  compare?: boolean
  createdAt: number
  problem: Problem | null
}

export interface State extends Snapshot {
  feeds: Record<string, Feed>
  outbox: Outgoing[]
  /** The messages that were deleted while this page was open, for views that fetched a copy. */
  deletedIds: string[]
  /** Increases whenever the reader loses access to a channel. */
  losses: number
}

function upsert<Item>(items: Item[], item: Item, same: (other: Item) => boolean): Item[] {
  const index = items.findLastIndex(same)
  return index < 0 ? [...items, item] : items.with(index, item)
}

const put = <Item extends { id: string }>(items: Item[], item: Item) => upsert(items, item, ({ id }) => id === item.id)

const without = <Item extends { id: string }>(items: Item[], id: string) => items.filter((item) => item.id !== id)

function withoutConfirmed({ outbox, me }: State, messages: Message[]) {
  const left = outbox.filter(
    ({ key }) => !messages.some((message) => message.key === key && message.authorId === me.id),
  )
  return left.length === outbox.length ? outbox : left
}

function applyMessage(state: State, message: Message): State {
  const feeds = { ...state.feeds }
  // A thread's root shows both in its channel and in its thread.
  for (const threadId of message.threadId ? [message.threadId] : [null, message.id]) {
    const key = placeKey({ channelId: message.channelId, threadId })
    const feed = feeds[key]
    if (feed) feeds[key] = withMessage(feed, message)
  }
  const isNews = message.deletedAt && !state.deletedIds.includes(message.id)
  const deletedIds = isNews ? [...state.deletedIds, message.id] : state.deletedIds
  return { ...state, feeds, deletedIds, outbox: withoutConfirmed(state, [message]) }
}

export function applyChange(state: State, change: Change): State {
  switch (change.type) {
    case 'person': {
      const { person } = change
      return { ...state, people: put(state.people, person), me: person.id === state.me.id ? person : state.me }
    }
    case 'host':
      return { ...state, hosts: put(state.hosts, change.host) }
    case 'host-removed':
      return { ...state, hosts: without(state.hosts, change.id) }
    case 'access':
      return state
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
    case 'agent-removed': {
      const agents = state.agents.filter(({ id, channelId }) => id !== change.id || channelId !== change.channelId)
      return { ...state, agents }
    }
    case 'message':
      return applyMessage(state, change.message)
    case 'unread': {
      const others = state.unread.filter((unread) => placeKey(unread) !== placeKey(change.unread))
      return { ...state, unread: change.unread.count > 0 ? [...others, change.unread] : others }
    }
    case 'mention': {
      const others = state.mentions.filter(({ seq }) => seq !== change.mention.seq)
      return { ...state, mentions: change.unread ? [...others, change.mention] : others }
    }
    case 'mute': {
      const others = state.mutes.filter((place) => placeKey(place) !== placeKey(change.place))
      return { ...state, mutes: change.muted ? [...others, change.place] : others }
    }
    case 'run':
      return { ...state, runs: put(state.runs, change.run).sort((a, b) => a.seq - b.seq) }
    case 'task':
      return { ...state, tasks: merge(state.tasks, [change.task]) }
    case 'schedule':
      return { ...state, schedules: put(state.schedules, change.schedule) }
    case 'schedule-removed':
      return { ...state, schedules: without(state.schedules, change.id) }
    case 'collision':
      return { ...state, collisions: put(state.collisions, change.collision) }
    case 'collision-removed':
      return { ...state, collisions: without(state.collisions, change.id) }
    case 'request':
      return { ...state, requests: merge(state.requests, [change.request]) }
    case 'request-closed':
      return { ...state, requests: without(state.requests, change.id) }
    case 'buddy':
      return { ...state, buddies: merge(state.buddies, [change.buddy]) }
    case 'buddy-removed':
      return { ...state, buddies: without(state.buddies, change.id) }
    case 'project':
      return { ...state, projects: put(state.projects, change.project) }
    case 'project-removed':
      return { ...state, projects: without(state.projects, change.id) }
    case 'space':
      return { ...state, spaces: put(state.spaces, change.space) }
    case 'space-removed':
      return { ...state, spaces: without(state.spaces, change.id) }
  }
}

export const unreadIn = ({ unread }: State, place: Place) => unread.find((item) => placeKey(item) === placeKey(place))

export const isLive = (run: Run) => run.step !== 'ended'

/** A failure is at the desk too, but no run waits on it. */
export const isAsk = ({ kind }: DeskRequest) => kind !== 'failure'

export const asksOf = (run: Run, requests: DeskRequest[]) =>
  requests.filter((request) => request.runId === run.id && isAsk(request))

export const isAsking = (run: Run, requests: DeskRequest[]) => asksOf(run, requests).length > 0

/** The ids of a request's owner, and of the members who were named to answer for its agent. */
export function answerersOf({ agents, channels }: State, { ownerId, kind, agentId, channelId }: DeskRequest) {
  if (kind !== 'permission' && kind !== 'question') return [ownerId]
  const named = agents.find((agent) => agent.id === agentId && agent.channelId === channelId)?.answerers ?? []
  return [ownerId, ...named.filter((id) => channels.find(({ id }) => id === channelId)?.memberIds.includes(id))]
}

export const mayAnswer = (state: State, request: DeskRequest) => answerersOf(state, request).includes(state.me.id)

export const namesOf = ({ people }: State, ids: string[]) =>
  [...new Set(ids)].flatMap((id) => people.find((person) => person.id === id)?.name ?? [])

/** What waits for the reader, in the desk's order. */
export const myRequests = (state: State) => state.requests.filter((request) => mayAnswer(state, request))

export const hostName = ({ hosts }: Pick<State, 'hosts'>, hostId: string) =>
  hosts.length > 1 ? hosts.find(({ id }) => id === hostId)?.name : undefined

/** A snapshot lists every run that is live or has an open session, so a run that it leaves out has settled. */
const isSettled = (run: Run) => !isLive(run) && run.session?.status !== 'resting'

export const firstState = (snapshot: Snapshot): State => ({
  ...snapshot,
  runs: merge([], snapshot.runs),
  tasks: merge([], snapshot.tasks),
  feeds: {},
  outbox: [],
  deletedIds: [],
  losses: 0,
})

export function applySnapshot(state: State, snapshot: Snapshot): State {
  const lost = state.channels.filter(({ id }) => !snapshot.channels.some((channel) => channel.id === id))
  const feeds = Object.entries(state.feeds)
    .filter(([key]) => !lost.some(({ id }) => key.startsWith(placeKey({ channelId: id, threadId: null }))))
    .map(([key, feed]) => [key, { ...feed, stale: true }])
  const isReadable = ({ channelId }: Run | Task) => !lost.some(({ id }) => id === channelId)
  const kept = state.runs.filter((run) => isSettled(run) && isReadable(run))
  return {
    ...state,
    ...snapshot,
    runs: merge(kept, snapshot.runs),
    // A task that the snapshot leaves out is done by now, and is fetched again with its messages.
    tasks: merge(
      state.tasks.filter((task) => task.state === 'done' && isReadable(task)),
      snapshot.tasks,
    ),
    feeds: Object.fromEntries(feeds),
    losses: state.losses + lost.length,
  }
}

/** The runs and tasks that come with messages. */
export type Work = Pick<Snapshot, 'runs' | 'tasks'>

export const applyWork = (state: State, { runs, tasks }: Work): State => ({
  ...state,
  runs: merge(state.runs, runs),
  tasks: merge(state.tasks, tasks),
})

/** Stores a feed with its work, and forgets the feeds and the settled work that nothing needs any more. */
export function applyFeed(state: State, place: Place, feed: Feed, work: Work): State {
  const key = placeKey(place)
  const others = Object.entries(state.feeds).filter(([other]) => other !== key)
  const feeds: State['feeds'] = Object.fromEntries([...others.slice(1 - MOST_FEEDS), [key, feed]])
  const messages = Object.values(feeds).flatMap(({ messages }) => messages)
  const ids = new Set(messages.flatMap(({ id, runId }) => [id, runId]))
  const needed = (run: Run) =>
    !isSettled(run) || ids.has(run.id) || ids.has(run.mentionId) || state.requests.some(({ runId }) => runId === run.id)
  const all = applyWork(state, work)
  const runs = all.runs.filter(needed)
  const taskIds = new Set(runs.map(({ taskId }) => taskId))
  return {
    ...state,
    feeds,
    runs,
    tasks: all.tasks.filter((task) => task.state !== 'done' || taskIds.has(task.id)),
    outbox: withoutConfirmed(state, feed.messages),
  }
}
