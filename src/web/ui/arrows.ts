import type { KeyboardEvent } from 'react'

/** A key handler by which the up and down arrows move the focus among the elements that match `selector`. */
export const arrowsAmong = (selector: string) => (event: KeyboardEvent<HTMLElement>) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
  if (!step || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>(selector)]
  const index = items.indexOf(event.target as HTMLElement)
  const next = index >= 0 && items[index + step]
  if (!next) return
  event.preventDefault()
  next.focus({ preventScroll: true })
  next.scrollIntoView({ block: 'nearest' })
}
