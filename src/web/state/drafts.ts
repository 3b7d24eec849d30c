import { createStore } from 'zustand/vanilla'
import { type Place, placeKey } from './state.ts'

const PREFIX = 'thorp.draft.'

/** The storage entries whose names start with `prefix`, by the rest of their names. */
export const savedUnder = (prefix: string) =>
  Object.entries<string>(localStorage)
    .filter(([name]) => name.startsWith(prefix))
    .map(([name, value]) => [name.slice(prefix.length), value] as const)

/** Unsent text by place. Each draft has its own storage entry, so that two tabs never undo each other's. */
export function createDrafts() {
  const store = createStore(() => ({
    texts: Object.fromEntries<string | undefined>(savedUnder(PREFIX)),
    /** The place whose composer should take the focus. */
    focus: null as string | null,
    /** The message that is being edited, and its text so far. */
    edit: null as { place: string; id: string; text: string } | null,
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
    edit: (place: Place, { id, text }: { id: string; text: string }) =>
      store.setState({ edit: { place: placeKey(place), id, text } }),
    endEdit: (toComposer: boolean) =>
      store.setState(({ edit }) => ({ edit: null, focus: (toComposer && edit?.place) || null })),
    /** Adds to a draft from outside its composer, and hands that the focus. */
    append(place: Place, text: string) {
      const before = store.getState().texts[placeKey(place)] ?? ''
      if (before !== text) write(place, /\S$/.test(before) ? `${before} ${text}` : before + text)
      store.setState({ focus: placeKey(place) })
    },
  }
}
