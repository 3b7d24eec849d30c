// Shows pushes, and stands in while Thorp cannot be reached. The app always comes from the network.

/** What a proxy answers when Thorp is not behind it. */
const AWAY = [502, 503, 504]
const OFFLINE_PARTS = ['/offline.js', '/theme.js', '/favicon.svg']

const cached = (path) => caches.match(path, { cacheName: 'offline', ignoreVary: true })

async function networkOr(request, path) {
  const response = await fetch(request).catch(() => Response.error())
  const away = response.type === 'error' || AWAY.includes(response.status)
  return (away && (await cached(path))) || response
}

async function open(path) {
  // The window that was last in focus comes first.
  const [page] = await clients.matchAll({ type: 'window', includeUncontrolled: true })
  if (!page) return clients.openWindow(path)
  page.postMessage({ open: path })
  return page.focus()
}

addEventListener('install', () => skipWaiting())

addEventListener('fetch', (event) => {
  const { request } = event
  const { pathname } = new URL(request.url)
  if (request.mode === 'navigate') event.respondWith(networkOr(request, '/offline.html'))
  else if (OFFLINE_PARTS.includes(pathname)) event.respondWith(networkOr(request, pathname))
})

addEventListener('push', (event) => {
  const { title, tag, path, waiting } = event.data.json()
  const options = { tag, data: { path }, icon: '/icons/192.png', badge: '/icons/badge.png' }
  event.waitUntil(Promise.allSettled([registration.showNotification(title, options), navigator.setAppBadge?.(waiting)]))
})

addEventListener('notificationclick', (event) => {
  event.notification.close()
  event.waitUntil(open(event.notification.data.path))
})
