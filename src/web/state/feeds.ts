import type { Api } from '../../protocol/client.ts'
import { type Feed, firstSeq, LONGEST_FEED, lastSeq, merge, trimmed } from './feed.ts'
import type { Mirror } from './mirror.ts'
import { applyFeed, type Place, placeKey, type Work } from './state.ts'

const PAGE = 50

/** Where a reader is: the top of the view is `offset` pixels below that of a message. */
export interface Position {
  seq: number
  offset: number
}

/** The `seq` that stands for the end of any place. */
export const LATEST = Number.POSITIVE_INFINITY

export function createFeeds(api: Api, mirror: Mirror) {
  const loaded = (place: Place) => mirror.store.getState().feeds[placeKey(place)]
  const list = ({ channelId, threadId }: Place, range: { before?: number; after?: number; limit?: number }) =>
    api.messages.list({ channel: channelId, thread: threadId ?? undefined, limit: PAGE, ...range })

  const replace = (place: Place, read: () => Promise<Omit<Feed, 'stale'> & Work>) =>
    mirror.fetch(read, (state, { runs, tasks, ...feed }) =>
      applyFeed(state, place, { ...feed, stale: false }, { runs, tasks }),
    )

  const open = (place: Place, seq: number) =>
    replace(place, async () => {
      const [above, below] = await Promise.all([
        list(place, seq === LATEST ? {} : { before: seq }),
        seq === LATEST ? { messages: [], runs: [], tasks: [], more: false } : list(place, { after: seq - 1 }),
      ])
      const messages = [...above.messages, ...below.messages]
      return {
        messages,
        runs: [...above.runs, ...below.runs],
        tasks: [...above.tasks, ...below.tasks],
        older: above.more,
        newer: below.more,
      }
    })

  return {
    /** Loads the messages around one. */
    open,

    /** Reads again what is loaded, and what has come since. */
    refresh: (place: Place, feed: Feed) =>
      replace(place, async () => {
        const limit = Math.min(feed.messages.length + PAGE, LONGEST_FEED)
        const { more, ...page } = await list(place, { after: firstSeq(feed) - 1, limit })
        return { ...page, older: feed.older, newer: more }
      }),

    extend(place: Place, from: Feed, side: 'older' | 'newer') {
      const edge = side === 'older' ? firstSeq : lastSeq
      return mirror.fetch(
        () => list(place, { [side === 'older' ? 'before' : 'after']: edge(from) }),
        (state, { messages, more, ...work }) => {
          const feed = state.feeds[placeKey(place)]
          // The page would leave a gap if that end has moved meanwhile.
          if (!feed || edge(feed) !== edge(from)) return state
          return applyFeed(state, place, { ...feed, messages: merge(feed.messages, messages), [side]: more }, work)
        },
      )
    },

    trim(place: Place, seq: number) {
      const feed = loaded(place)
      const next = feed && trimmed(feed, seq)
      if (next && next !== feed)
        mirror.store.setState((state) => applyFeed(state, place, next, { runs: [], tasks: [] }))
    },

    /** By place, for readers who left it short of its end. */
    positions: new Map<string, Position | undefined>(),
  }
}
