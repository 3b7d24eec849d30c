// Runs before the first paint, so that a chosen theme never flashes the system's.
{
  const root = document.documentElement
  // An installed app's title bar takes the first of these colours whose `media` matches.
  const tint = () => {
    const { theme } = root.dataset
    for (const meta of document.querySelectorAll('meta[name=theme-color]')) {
      const { scheme } = meta.dataset
      meta.media = theme === 'system' ? `(prefers-color-scheme: ${scheme})` : theme === scheme ? 'all' : 'not all'
    }
  }
  new MutationObserver(tint).observe(root, { attributeFilter: ['data-theme'] })
  root.dataset.theme = localStorage.getItem('thorp.theme') ?? 'system'
}
