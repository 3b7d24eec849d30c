import { type ReactNode, useEffect, useEffectEvent, useMemo, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Channel } from '../../protocol/model.ts'
import { useLive, useWorkspace } from '../state/context.ts'
import { LATEST } from '../state/feeds.ts'
import { type Place, placeKey, unreadIn } from '../state/state.ts'
import { Button } from '../ui/button.tsx'
import { Loading } from '../ui/empty.tsx'
import { ProblemNote } from '../ui/problem.tsx'
import { Spinner } from '../ui/status.tsx'
import { IN_CONTEXT } from '../ui/use-anchor.ts'
import { toRows } from './rows.ts'
import { type Item, Scroller } from './scroller.tsx'
import { useFeed } from './use-feed.ts'

interface Props {
  /** Must be memoised. */
  place: Place
  channel: Channel
  /** The `seq` of a message to open at. */
  linked?: number
  /** Stands above the first message. */
  start?: ReactNode
  empty?: ReactNode
}

/** Opens at a linked message, else where the reader left off, else at the first unread one, else at the end. */
export function MessageList({ place, channel, linked, start, empty }: Props) {
  const { t } = useTranslation()
  const { feeds, mirror } = useWorkspace()
  const { feed, goal, problem, loading, retry, extend, openLatest } = useFeed(place, () => {
    const seq = linked ?? unreadIn(mirror.store.getState(), place)?.firstSeq ?? LATEST
    return (!linked && feeds.positions.get(placeKey(place))) || { seq, offset: IN_CONTEXT }
  })
  const me = useLive((state) => state.me)
  const outbox = useLive((state) => state.outbox.filter((outgoing) => placeKey(outgoing) === placeKey(place)))
  const mentionIds = useLive(({ runs }) => new Set(runs.map(({ mentionId }) => mentionId)))
  const items = useMemo((): Item[] => {
    const rows = toRows(feed?.messages ?? [], feed?.newer ? [] : outbox, me, place.threadId, mentionIds)
    if (!feed?.older && !feed?.newer && rows.every(({ hidden }) => hidden)) return []
    // A row's day line and author depend on the one before it. Showing the oldest would move the list once that loads.
    if (feed?.older && feed.messages.length > 1) return rows.slice(1)
    return feed?.older === false && !place.threadId ? [{ key: 'start' }, ...rows] : rows
  }, [feed, outbox, me, place, mentionIds])

  const [earlier] = useState(outbox)
  const sentKey = outbox.findLast(({ key }) => !earlier.some((old) => old.key === key))?.key
  const onSent = useEffectEvent(() => feed?.newer && openLatest())
  useEffect(() => {
    if (sentKey) onSent()
  }, [sentKey])

  return (
    <div className="relative min-h-0 flex-1">
      {items.length > 0 ? (
        <Scroller
          // Unsent messages show before the feed is there.
          key={String(goal.reached)}
          {...{ place, channel, items, start, linked }}
          opening={goal}
          behind={feed?.newer ?? false}
          onNear={extend}
          onLatest={openLatest}
        />
      ) : feed ? (
        empty
      ) : (
        !problem && <Loading />
      )}
      {feed && loading && (
        <span className="absolute top-3 right-4 flex animate-late text-faint">
          <Spinner />
        </span>
      )}
      {problem && (
        <div className="absolute inset-x-3 top-3 mx-auto max-w-md rounded-lg bg-surface">
          <ProblemNote problem={problem}>
            <Button size="sm" onClick={retry}>
              {t('retry')}
            </Button>
          </ProblemNote>
        </div>
      )}
    </div>
  )
}
