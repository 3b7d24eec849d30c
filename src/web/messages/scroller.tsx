import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Virtualizer } from 'virtua'
import { useLocation } from 'wouter'
import { useStore } from 'zustand'
import type { Channel } from '../../protocol/model.ts'
import { messagePath } from '../addresses.ts'
import { useLive, useWorkspace } from '../state/context.ts'
import { LATEST, type Position } from '../state/feeds.ts'
import { type Place, placeKey, unreadIn } from '../state/state.ts'
import { arrowsAmong } from '../ui/arrows.ts'
import { cx } from '../ui/cx.ts'
import { JumpButton } from '../ui/jump-button.tsx'
import { IN_CONTEXT, START_MARGIN, scrollerLook, useAnchor } from '../ui/use-anchor.ts'
import { MessageRow } from './message-row.tsx'
import type { Row } from './rows.ts'
import { useUnread } from './use-unread.ts'

/** More messages are fetched this many pixels before the reader reaches them. */
const LOOKAHEAD = 1500
/**
 * Trimming makes rows jitter if scrolling continues right after it, so it waits for a real pause unless it is urgent.
 */
const TRIM_PAUSE_MS = 1000
const TRIM_AT_ONCE = 800

export type Item = Row | { key: 'start'; message?: undefined; outgoing?: undefined }

const seqOf = (item: Item | undefined) => item?.message?.seq ?? 0

/** Whether the latest change was at the start of the items, when the list must hold its place from the end. */
function useShifted(items: Item[]) {
  const [last, setLast] = useState({ items, shifted: false })
  if (last.items === items) return last.shifted
  const shifted = items[0]?.key !== last.items[0]?.key && items.at(-1)?.key === last.items.at(-1)?.key
  setLast({ items, shifted })
  return shifted
}

interface Props {
  place: Place
  channel: Channel
  items: Item[]
  /** Stands above the first message. */
  start?: ReactNode
  opening: Position
  /** The `seq` of the message that a link led to. */
  linked?: number
  /** There are newer messages than the items. */
  behind: boolean
  onNear(side: 'older' | 'newer'): void
  onLatest(): void
}

export function Scroller({ place, channel, items, start, opening, linked, behind, onNear, onLatest }: Props) {
  const { t } = useTranslation()
  const { feeds, drafts } = useWorkspace()
  const [, navigate] = useLocation()
  const opened = opening.seq === LATEST ? undefined : items.find((item) => seqOf(item) >= opening.seq)
  const anchor = useAnchor(items, opened ? { key: opened.key, offset: opening.offset } : 'end', behind)
  const shifted = useShifted(items)
  const [marked, setMarked] = useState(linked)
  const [seen, setSeen] = useState(0)
  const { line, dropLine } = useUnread(place, seen, anchor.away)
  const unread = useLive((state) => unreadIn(state, place)?.count)
  const firstNew = line && items.find((item) => seqOf(item) >= line && !item.outgoing && !item.message?.deletedAt)
  const editing = useStore(drafts.store, ({ edit }) => (edit?.place === placeKey(place) ? edit.id : undefined))
  const indexOf = (id: string | undefined) => (id ? items.findIndex(({ message }) => message?.id === id) : -1)

  function look() {
    const [view, element] = [anchor.view(), anchor.scroller.current]
    if (!view || !element) return setSeen(0)
    setSeen(seqOf(items.findLast((item, index) => index <= view.last && !item.outgoing)))
    feeds.positions.set(
      placeKey(place),
      view.atEnd ? undefined : { seq: seqOf(items[view.first]), offset: view.offset },
    )
    if (element.scrollHeight - element.scrollTop - element.clientHeight < LOOKAHEAD) onNear('newer')
    if (element.scrollTop < LOOKAHEAD) onNear('older')
  }

  const last = items.at(-1)
  const onItems = useEffectEvent(look)
  useEffect(() => {
    if (items) onItems()
  }, [items])
  const onSent = useEffectEvent(() => {
    anchor.hold('end')
    dropLine()
    setMarked(undefined)
  })
  const sentKey = last?.outgoing?.key
  useEffect(() => {
    if (sentKey) onSent()
  }, [sentKey])
  const onEdit = useEffectEvent((id: string) => {
    const [view, index] = [anchor.view(), indexOf(id)]
    if (view && (index <= view.first || index > view.last)) reveal(index)
  })
  useEffect(() => {
    if (editing) onEdit(editing)
  }, [editing])

  function reveal(index: number) {
    const key = items[index]?.key
    if (key) anchor.hold({ key, offset: IN_CONTEXT })
  }

  // Rows get only a setter, so that a scroll does not draw them again.
  const [wanted, setWanted] = useState<string>()
  const show = useEffectEvent((id: string) => {
    setWanted(undefined)
    const index = indexOf(id)
    if (index < 0) return navigate(messagePath(id))
    reveal(index)
    setMarked(seqOf(items[index]))
  })
  useEffect(() => {
    if (wanted) show(wanted)
  }, [wanted])

  const trimming = useRef<ReturnType<typeof setTimeout>>(undefined)
  useEffect(() => () => clearTimeout(trimming.current), [])
  function trimSoon() {
    const view = anchor.view()
    if (!view) return
    clearTimeout(trimming.current)
    const pause = view.atEnd || items.length > TRIM_AT_ONCE ? 0 : TRIM_PAUSE_MS
    trimming.current = setTimeout(() => feeds.trim(place, seqOf(items[view.first])), pause)
  }

  return (
    <>
      <div
        ref={anchor.scroller}
        role="log"
        aria-live="off"
        aria-label={t(place.threadId ? 'thread.messages' : 'channel.messages')}
        className={cx('flex h-full flex-col', scrollerLook)}
        onKeyDown={arrowsAmong('article')}
        onPointerDown={() => setMarked(undefined)}
        onScroll={() => {
          clearTimeout(trimming.current)
          anchor.onScroll()
          look()
        }}
      >
        {!place.threadId && <div className="grow" />}
        <Virtualizer
          ref={anchor.list}
          data={items}
          shift={shifted}
          startMargin={START_MARGIN}
          bufferSize={600}
          keepMounted={indexOf(editing) < 0 ? undefined : [indexOf(editing)]}
          onResize={() => {
            anchor.follow()
            look()
          }}
          onScrollEnd={trimSoon}
        >
          {(item) =>
            item.message ? (
              <MessageRow
                key={item.key}
                row={item}
                channel={channel}
                threadId={place.threadId}
                marked={item.message.seq === marked}
                firstNew={item === firstNew}
                editing={item.message.id === editing}
                onShow={setWanted}
              />
            ) : (
              <div key={item.key}>{start}</div>
            )
          }
        </Virtualizer>
      </div>
      {anchor.away && (
        <JumpButton
          label={unread ? t('channel.latestUnread', { count: unread }) : t('channel.latest')}
          onClick={() => (behind ? onLatest() : anchor.hold('end'))}
        />
      )}
      {/* Rows come and go with scrolling, so only the newest message is read out. */}
      <p aria-live="polite" className="sr-only">
        {!behind &&
          last?.message &&
          last.message.kind !== 'person' &&
          t('message.arrived', { author: last.message.author, time: new Date(last.message.createdAt) })}
      </p>
    </>
  )
}
