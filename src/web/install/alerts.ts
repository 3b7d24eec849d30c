import { useEffect } from 'react'
import { useMyRequests } from '../state/context.ts'
import { useNotifications } from './notifications.ts'
import { useServiceWorker } from './worker.ts'

const ICON = '/favicon.svg'

const badge = (count: number) =>
  `<circle cx="22" cy="10" r="10" fill="#f2b33f"/><text x="22" y="15.5" text-anchor="middle" font-family="system-ui,sans-serif" font-size="16" font-weight="700" fill="#382300">${count > 9 ? '+' : count}</text></svg>`

function useIconCount(count: number) {
  useEffect(() => {
    const link = document.querySelector<HTMLLinkElement>('link[rel=icon]')
    // A browser may refuse a badge, and the tab still has the count.
    navigator.setAppBadge?.(count).catch(() => {})
    if (!link) return
    if (count === 0) return link.setAttribute('href', ICON)
    const cancel = new AbortController()
    fetch(ICON, { signal: cancel.signal, cache: 'force-cache' })
      .then((response) => response.text())
      .then((svg) => {
        link.href = `data:image/svg+xml,${encodeURIComponent(svg.replace('</svg>', badge(count)))}`
      })
      .catch(() => {})
    return () => cancel.abort()
  }, [count])
}

/** Announces the desk outside the page: a count on the icons, and a notification for each new request. */
export function Alerts() {
  useIconCount(useMyRequests().length)
  useNotifications()
  useServiceWorker()
  return null
}
