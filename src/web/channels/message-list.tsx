import { ArrowDown } from 'lucide-react'
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Virtualizer, type VirtualizerHandle } from 'virtua'
import { useLocation } from 'wouter'
import type { Channel } from '../../protocol/model.ts'
import { channelPath } from '../addresses.ts'
import { useLive } from '../state/context.ts'
import { type Place, placeKey } from '../state/state.ts'
import { Button } from '../ui/button.tsx'
import { Loading } from '../ui/empty.tsx'
import { ProblemNote } from '../ui/problem.tsx'
import { Spinner } from '../ui/status.tsx'
import { MessageRow } from './message-row.tsx'
import { type Row, toRows } from './rows.ts'
import { useFeed } from './use-feed.ts'
import { useStickToEnd } from './use-stick-to-end.ts'

/** Older messages are fetched this many pixels before the reader reaches them. */
const LOOKAHEAD = 800
const MARKED_MS = 2000

interface Props {
  place: Place
  channel: Channel
  /** Stands above the first message. */
  start?: ReactNode
  empty?: ReactNode
}

type Item = Row | { key: 'start'; message?: undefined }

/** Whether the latest change put items before the others, when the list must hold its place from the end. */
function usePrepended(items: Item[]) {
  const [last, setLast] = useState({ items, prepended: false })
  if (last.items === items) return last.prepended
  const prepended = items[0]?.key !== last.items[0]?.key && items.at(-1)?.key === last.items.at(-1)?.key
  setLast({ items, prepended })
  return prepended
}

function Scroller({ items, place, channel, start, onNearStart }: Props & { items: Item[]; onNearStart(): void }) {
  const { t } = useTranslation()
  const [, navigate] = useLocation()
  const list = useRef<VirtualizerHandle>(null)
  const { scroller, away, stick, follow, onScroll } = useStickToEnd()
  const prepended = usePrepended(items)
  const [markedId, setMarkedId] = useState<string | null>(null)
  const checkStart = () => scroller.current?.clientHeight && scroller.current.scrollTop < LOOKAHEAD && onNearStart()

  const last = items.at(-1)
  const sentKey = last?.message && last.outgoing?.key
  useEffect(() => {
    if (sentKey) stick(true)
  }, [sentKey, stick])
  useEffect(() => {
    if (!markedId) return
    const timer = setTimeout(() => setMarkedId(null), MARKED_MS)
    return () => clearTimeout(timer)
  }, [markedId])

  function show(id: string) {
    const index = items.findIndex(({ message }) => message?.id === id)
    if (index < 0) return navigate(channelPath(channel.name, id))
    list.current?.scrollToIndex(index, { align: 'nearest' })
    setMarkedId(id)
  }

  return (
    <>
      <div
        ref={scroller}
        role="log"
        aria-live="off"
        aria-label={t(place.threadId ? 'thread.messages' : 'channel.messages')}
        className="flex h-full flex-col overflow-y-auto overscroll-contain py-3 -outline-offset-2 [overflow-anchor:none]"
        onScroll={() => {
          onScroll()
          checkStart()
        }}
      >
        {!place.threadId && <div className="grow" />}
        <Virtualizer
          ref={list}
          data={items}
          shift={prepended}
          startMargin={12}
          bufferSize={400}
          onResize={() => {
            follow()
            checkStart()
          }}
        >
          {(item) =>
            item.message ? (
              <MessageRow
                key={item.key}
                row={item}
                channel={channel}
                threadId={place.threadId}
                marked={item.message.id === markedId}
                onShow={show}
              />
            ) : (
              <div key={item.key}>{start}</div>
            )
          }
        </Virtualizer>
      </div>
      {away && (
        <Button
          size="sm"
          icon={ArrowDown}
          className="absolute bottom-3 left-1/2 -translate-x-1/2 animate-fade rounded-full! shadow-float!"
          onClick={() => stick(true)}
        >
          {t('channel.latest')}
        </Button>
      )}
      {/* Rows come and go with scrolling, so only the newest message is read out. */}
      <p aria-live="polite" className="sr-only">
        {last?.message &&
          last.message.kind !== 'person' &&
          t('message.arrived', { author: last.message.author, time: new Date(last.message.createdAt) })}
      </p>
    </>
  )
}

export function MessageList(props: Props) {
  const { t } = useTranslation()
  const { place, empty } = props
  const { feed, problem, loading, retry, loadOlder } = useFeed(place)
  const me = useLive((state) => state.me)
  const outbox = useLive((state) => state.outbox.filter((outgoing) => placeKey(outgoing) === placeKey(place)))
  const mentionIds = useLive(({ runs }) => new Set(runs.map(({ mentionId }) => mentionId)))
  const items = useMemo((): Item[] => {
    const rows = toRows(feed?.messages ?? [], outbox, me, place.threadId, mentionIds)
    return rows.length > 0 && feed?.more === false && !place.threadId ? [{ key: 'start' }, ...rows] : rows
  }, [feed, outbox, me, place, mentionIds])
  return (
    <div className="relative min-h-0 flex-1">
      {items.length > 0 ? (
        <Scroller {...props} items={items} onNearStart={loadOlder} />
      ) : feed ? (
        empty
      ) : (
        !problem && <Loading />
      )}
      {feed && loading && <Spinner className="absolute top-3 right-4 text-faint" />}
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
