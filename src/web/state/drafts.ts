import { createStore } from 'zustand/vanilla'
import type { Mirror } from './mirror.ts'
import { followSaved, save, savedUnder } from './saved.ts'
import { type Place, placeKey } from './state.ts'

const PREFIX = 'thorp.draft.'
const EDIT_PREFIX = 'thorp.edit.'
/** Each tab has its own editor, which a reload opens again. */
const EDITOR_KEY = 'thorp.editor'

interface Editor {
  place: string
  id: string
}

/** Unsent text by place, the same in every tab. */
export function createDrafts(mirror: Mirror) {
  const edits = Object.fromEntries<string | undefined>(savedUnder(EDIT_PREFIX))
  const editor: Editor | null = JSON.parse(sessionStorage.getItem(EDITOR_KEY) ?? 'null')
  const store = createStore(() => ({
    texts: Object.fromEntries<string | undefined>(savedUnder(PREFIX)),
    /** The place whose composer should take the focus. */
    focus: null as string | null,
    /** The message whose editor is open. */
    edit: editor && editor.id in edits ? editor : null,
    /** Unsaved edits by message. One that was left for another is there when its editor opens again. */
    edits,
  }))
  const show = (key: string, text: string | undefined) =>
    store.setState(({ texts }) => ({ texts: { ...texts, [key]: text } }))
  followSaved(PREFIX, show)
  store.subscribe(
    ({ edit }, before) => edit !== before.edit && sessionStorage.setItem(EDITOR_KEY, JSON.stringify(edit)),
  )
  mirror.store.subscribe(({ deletedIds }, before) => {
    if (deletedIds === before.deletedIds) return
    for (const id of deletedIds) if (id in store.getState().edits) endEdit(id, false)
  })

  function endEdit(id: string, toComposer: boolean) {
    store.setState(({ edit, edits: { [id]: _, ...edits } }) =>
      edit?.id === id ? { edits, edit: null, focus: toComposer ? edit.place : null } : { edits },
    )
    save(EDIT_PREFIX + id, undefined)
  }

  /** With no text, the composer goes back to how it starts. */
  function write(place: Place, text: string | undefined) {
    show(placeKey(place), text)
    save(PREFIX + placeKey(place), text)
  }

  return {
    store,
    write,
    edit: (place: Place, { id }: { id: string }) => store.setState({ edit: { place: placeKey(place), id } }),
    writeEdit(id: string, text: string) {
      store.setState(({ edits }) => ({ edits: { ...edits, [id]: text } }))
      save(EDIT_PREFIX + id, text)
    },
    endEdit,
    /** Adds to a draft from outside its composer, and hands that the focus. */
    append(place: Place, text: string) {
      const before = store.getState().texts[placeKey(place)] ?? ''
      if (before !== text) write(place, /\S$/.test(before) ? `${before} ${text}` : before + text)
      store.setState({ focus: placeKey(place) })
    },
  }
}
