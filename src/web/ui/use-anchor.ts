import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react'
import type { VirtualizerHandle } from 'virtua'

/** How near the end, in pixels, still counts as being there. */
const SLACK = 24
/** The scroller's padding above its first item. */
export const START_MARGIN = 12
/** The list ignores the pointer while it scrolls, so one that follows new content would otherwise lose clicks. */
export const scrollerLook =
  'overflow-y-auto overscroll-contain py-3 -outline-offset-2 [overflow-anchor:none] *:pointer-events-auto!'
/** Shows an item with a little of what comes before it. */
export const IN_CONTEXT = -120

/** What a list holds still while its items are measured, grow and arrive: its end, or one item. */
export type Anchor = 'end' | { key: string; offset: number } | null

/**
 * Keeps a virtual list at its anchor until the reader scrolls away, and at its end once they reach that.
 * While `unfinished`, more items follow the last, so there is no end to keep to.
 */
export function useAnchor(items: { key: string }[], initial: Anchor, unfinished = false) {
  const scroller = useRef<HTMLDivElement>(null)
  const list = useRef<VirtualizerHandle>(null)
  const anchor = useRef(initial)
  const last = useRef({ top: 0, atEnd: false, key: items.at(-1)?.key })
  const [away, setAway] = useState(false)

  function wantedTop({ scrollHeight, clientHeight }: HTMLElement) {
    const held = anchor.current
    if (held === 'end') return scrollHeight - clientHeight
    const index = held ? items.findIndex(({ key }) => key === held.key) : -1
    if (!held || index < 0 || !list.current) return null
    const top = START_MARGIN + list.current.getItemOffset(index) + held.offset
    return Math.max(0, Math.min(top, scrollHeight - clientHeight))
  }

  function measure({ scrollTop, scrollHeight, clientHeight }: HTMLElement) {
    const atEnd = !unfinished && scrollHeight - scrollTop - clientHeight <= SLACK
    last.current = { ...last.current, top: scrollTop, atEnd }
    setAway(!atEnd && anchor.current !== 'end')
    return atEnd
  }

  function follow() {
    const element = scroller.current
    if (!element?.clientHeight) return
    const top = wantedTop(element)
    if (top !== null && Math.abs(top - element.scrollTop) >= 1) element.scrollTop = top
    measure(element)
  }

  function onScroll() {
    const element = scroller.current
    if (!element?.clientHeight) return
    const top = wantedTop(element)
    const distance = top === null ? 0 : Math.abs(top - element.scrollTop)
    // New content also moves the end out of view, so only scrolling upwards releases the anchor.
    if (anchor.current === 'end' ? element.scrollTop < last.current.top && distance > SLACK : distance > 2)
      anchor.current = null
    if (measure(element) && !anchor.current) anchor.current = 'end'
  }

  // At the very top, an item that arrives above is in view at once, and the list compensates only for items out of
  // view.
  const firstKey = useRef(items[0]?.key)
  useLayoutEffect(() => {
    const [key, { top }] = [firstKey.current, last.current]
    firstKey.current = items[0]?.key
    if (!key || key === firstKey.current || anchor.current || top > START_MARGIN) return
    hold({ key, offset: top - START_MARGIN })
  })

  // Any render may have changed the items.
  useLayoutEffect(() => {
    const key = items.at(-1)?.key
    if (unfinished && anchor.current === 'end') anchor.current = null
    if (key === last.current.key) return
    if (last.current.atEnd && !unfinished) anchor.current = 'end'
    last.current.key = key
    follow()
  })

  const onResize = useEffectEvent(follow)
  useEffect(() => {
    const element = scroller.current
    if (!element) return
    const observer = new ResizeObserver(() => onResize())
    for (const watched of [element, ...element.children]) observer.observe(watched)
    return () => observer.disconnect()
  }, [])

  function hold(next: Anchor) {
    anchor.current = next
    follow()
  }

  /** The first and last items in view, and how far the view's top is below that of the first. */
  function view() {
    const { scrollTop = 0, clientHeight = 0 } = scroller.current ?? {}
    if (!list.current?.viewportSize || !clientHeight) return null
    const first = list.current.findItemIndex(scrollTop)
    const offset = scrollTop - START_MARGIN - list.current.getItemOffset(first)
    const { atEnd } = last.current
    return {
      first,
      offset,
      atEnd,
      last: atEnd ? items.length - 1 : list.current.findItemIndex(scrollTop + clientHeight - SLACK),
    }
  }

  return { scroller, list, away, hold, follow, onScroll, view }
}
