import { createStore } from 'zustand/vanilla'
import { type Place, placeKey } from './state.ts'

const PREFIX = 'thorp.draft.'

/** Unsent text by place. Each draft has its own storage entry, so that two tabs never undo each other's. */
export function createDrafts() {
  const saved = Object.entries<string>(localStorage).filter(([name]) => name.startsWith(PREFIX))
  const store = createStore(() => ({
    texts: Object.fromEntries<string | undefined>(saved.map(([name, text]) => [name.slice(PREFIX.length), text])),
    /** The place whose composer should take the focus. */
    focus: null as string | null,
  }))

  /** With no text, the composer goes back to how it starts. */
  function write(place: Place, text: string | undefined) {
    const key = placeKey(place)
    store.setState(({ texts }) => ({ texts: { ...texts, [key]: text } }))
    if (text) localStorage.setItem(PREFIX + key, text)
    else localStorage.removeItem(PREFIX + key)
  }

  return {
    store,
    write,
    /** Adds to a draft from outside its composer, and hands that the focus. */
    append(place: Place, text: string) {
      const before = store.getState().texts[placeKey(place)] ?? ''
      if (before !== text) write(place, /\S$/.test(before) ? `${before} ${text}` : before + text)
      store.setState({ focus: placeKey(place) })
    },
  }
}
