import { createStore } from 'zustand/vanilla'
import { followSaved, save, savedUnder } from './saved.ts'
import { type Place, placeKey } from './state.ts'

const PREFIX = 'thorp.draft.'

/** Unsent text by place, the same in every tab. */
export function createDrafts() {
  const store = createStore(() => ({
    texts: Object.fromEntries<string | undefined>(savedUnder(PREFIX)),
    /** The place whose composer should take the focus. */
    focus: null as string | null,
    /** The message whose editor is open. */
    edit: null as { place: string; id: string } | null,
    /** Unsaved edits by message. One that was left for another is there when its editor opens again. */
    edits: {} as Record<string, string | undefined>,
  }))
  const show = (key: string, text: string | undefined) =>
    store.setState(({ texts }) => ({ texts: { ...texts, [key]: text } }))
  followSaved(PREFIX, show)

  /** With no text, the composer goes back to how it starts. */
  function write(place: Place, text: string | undefined) {
    show(placeKey(place), text)
    save(PREFIX + placeKey(place), text)
  }

  return {
    store,
    write,
    edit: (place: Place, { id }: { id: string }) => store.setState({ edit: { place: placeKey(place), id } }),
    writeEdit: (id: string, text: string) => store.setState(({ edits }) => ({ edits: { ...edits, [id]: text } })),
    endEdit: (id: string, toComposer: boolean) =>
      store.setState(({ edit, edits: { [id]: _, ...edits } }) =>
        edit?.id === id ? { edits, edit: null, focus: toComposer ? edit.place : null } : { edits },
      ),
    /** Adds to a draft from outside its composer, and hands that the focus. */
    append(place: Place, text: string) {
      const before = store.getState().texts[placeKey(place)] ?? ''
      if (before !== text) write(place, /\S$/.test(before) ? `${before} ${text}` : before + text)
      store.setState({ focus: placeKey(place) })
    },
  }
}
