import { useCallback, useLayoutEffect, useRef, useState } from 'react'

/** How near the end, in pixels, still counts as being there. */
const SLACK = 24

/** Keeps a scroller at its end as its content grows, until the reader scrolls up. */
export function useStickToEnd() {
  const scroller = useRef<HTMLDivElement>(null)
  const stuck = useRef(true)
  const lastTop = useRef(0)
  const [away, setAway] = useState(false)

  const follow = useCallback(() => {
    const element = scroller.current
    if (!element || !stuck.current) return
    element.scrollTop = element.scrollHeight
    lastTop.current = element.scrollTop
  }, [])

  const stick = useCallback(
    (value: boolean) => {
      stuck.current = value
      setAway(!value)
      follow()
    },
    [follow],
  )

  useLayoutEffect(() => {
    const element = scroller.current
    if (!element) return
    const observer = new ResizeObserver(follow)
    for (const watched of [element, ...element.children]) observer.observe(watched)
    return () => observer.disconnect()
  }, [follow])

  function onScroll() {
    const element = scroller.current
    if (!element?.clientHeight) return
    const { scrollTop, scrollHeight, clientHeight } = element
    const left = scrollHeight - scrollTop - clientHeight
    // Growth alone also puts the end out of reach, so only a move upwards lets go of it.
    if (scrollTop < lastTop.current && left > SLACK) stick(false)
    else if (!stuck.current && left <= SLACK) stick(true)
    lastTop.current = scrollTop
  }

  return { scroller, away, stick, follow, onScroll }
}
