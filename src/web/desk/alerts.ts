import { useEffect, useEffectEvent } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import type { DeskRequest } from '../../protocol/model.ts'
import { visible } from '../runs/visible.ts'
import { useMyRequests, useWorkspace } from '../state/context.ts'
import { myRequests } from '../state/state.ts'

const ICON = '/favicon.svg'

/** Browsers have notifications only on an https or a local address. */
export const canNotify = () => isSecureContext && 'Notification' in window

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

function useNotifications() {
  const { t } = useTranslation()
  const { mirror } = useWorkspace()
  const [, navigate] = useLocation()
  const raise = useEffectEvent(({ id, kind, name, summary }: DeskRequest) => {
    const title = t(kind === 'failure' ? 'notify.failed' : 'notify.asks', { name })
    const notification = new Notification(title, { body: visible(summary), tag: id, icon: ICON })
    notification.onclick = () => {
      focus()
      navigate('/desk')
    }
    return notification
  })
  useEffect(() => {
    if (!canNotify()) return
    const closing = new AbortController()
    function watch() {
      const open = new Map<string, Notification | null>(myRequests(mirror.store.getState()).map(({ id }) => [id, null]))
      return mirror.store.subscribe((state, before) => {
        if (state.requests === before.requests) return
        const requests = myRequests(state)
        for (const [id, notification] of open) {
          if (requests.some((request) => request.id === id)) continue
          notification?.close()
          open.delete(id)
        }
        for (const request of requests.filter(({ id }) => !open.has(id))) {
          open.set(request.id, null)
          // Android's browsers throw here, which must not stop the live data.
          if (Notification.permission === 'granted') queueMicrotask(() => open.set(request.id, raise(request)))
        }
      })
    }
    // Of several tabs, the one with the lock speaks. When it closes, the next takes over.
    void navigator.locks.request('thorp.notify', async () => {
      if (closing.signal.aborted) return
      const unsubscribe = watch()
      await new Promise((resolve) => closing.signal.addEventListener('abort', resolve))
      unsubscribe()
    })
    return () => closing.abort()
  }, [mirror])
}

/** Tells of the desk outside the page: a count on the icons, and a notification for each request that is new. */
export function Alerts() {
  useIconCount(useMyRequests().length)
  useNotifications()
  return null
}
