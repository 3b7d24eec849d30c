import { useEffect, useEffectEvent } from 'react'

// While a sheet is open, the history has a second entry for its page, so that Back stays on that page.
// Closing the sheet leaves the entry, since taking it back would race with a link that the sheet follows.

const EXTRA = 'sheet'
/** The ways to close the open sheets, the topmost last. */
const open: (() => void)[] = []
/** The address, while the current entry is an extra one. */
let extraAt: string | null = null

function note() {
  extraAt = history.state === EXTRA ? location.href : null
}

function addEntry() {
  if (history.state !== EXTRA) history.pushState(EXTRA, '')
  note()
}

// The router sends these two.
for (const type of ['pushState', 'replaceState']) addEventListener(type, note)
addEventListener('popstate', () => {
  const stayed = extraAt === location.href
  note()
  if (stayed && open.length === 0) history.back()
  if (stayed && open.length > 1) addEntry()
  for (const close of open.slice(stayed ? -1 : 0)) close()
})

/** Has Back close this sheet, instead of leaving the page under it. */
export function useBack(onClose: () => void) {
  const onBack = useEffectEvent(onClose)
  useEffect(() => {
    const close = () => onBack()
    open.push(close)
    addEntry()
    return () => void open.splice(open.indexOf(close), 1)
  }, [])
}
