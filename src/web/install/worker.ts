import { useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import { useLive, useWorkspace } from '../state/context.ts'
import { pushChoice } from './push-choice.ts'

/** All that is ever cached. The app itself is not, so it cannot be stale. */
const OFFLINE_FILES = ['/offline.html', '/offline.js', '/theme.js', '/favicon.svg']

/** Keeps the service worker supplied: its page for when Thorp is away, and this device's subscription. */
export function useServiceWorker() {
  const { t, i18n } = useTranslation()
  const { language } = i18n
  const { api } = useWorkspace()
  const [, navigate] = useLocation()
  // The demo's address ends with it, and should leave nothing behind.
  const wanted = !useLive(({ demo }) => demo) && 'serviceWorker' in navigator

  useEffect(() => {
    if (!wanted) return
    const texts = { language, title: t('offline.title'), text: t('offline.text'), start: t('offline.start') }
    localStorage.setItem('thorp.offline', JSON.stringify(texts))
    // The app works without any of this, and the next visit tries again.
    caches
      .open('offline')
      .then((cache) => cache.addAll(OFFLINE_FILES))
      .then(() => navigator.serviceWorker.register('/sw.js'))
      .catch(console.warn)
    if (pushChoice.getState().on) import('./push.ts').then(({ subscribe }) => subscribe(api, t)).catch(console.warn)
  }, [wanted, api, t, language])

  useEffect(() => {
    if (!wanted) return
    navigator.serviceWorker.onmessage = ({ data }) => navigate(data.open)
  }, [wanted, navigate])
}
