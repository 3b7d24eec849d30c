const RETRY_MS = 2000

// The app leaves these, in its language, each time that it opens.
const { language = 'en', ...texts } = JSON.parse(localStorage.getItem('thorp.offline') ?? '{}')
document.documentElement.lang = language
for (const [id, text] of Object.entries(texts)) document.getElementById(id).textContent = text

async function retry() {
  const response = !document.hidden && (await fetch('/', { method: 'HEAD', cache: 'no-store' }).catch(() => null))
  if (!response?.ok) setTimeout(retry, RETRY_MS)
  else if (location.pathname === '/offline.html') location.replace('/')
  else location.reload()
}
setTimeout(retry, RETRY_MS)
