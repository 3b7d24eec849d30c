import { createStore, useStore } from 'zustand'
import { useWorkspace } from '../state/context.ts'
import type { Reply } from './question-fields.tsx'

interface AnswerDraft {
  /** By question. */
  replies: Record<string, Reply>
  /** Null until the person asks to say why they deny. */
  note: string | null
}

const BLANK: AnswerDraft = { replies: {}, note: null }
const store = createStore<Record<string, AnswerDraft>>(() => ({}))

/** A half-written answer. It lasts while its request is open, as the form may scroll out of a list or move to another page. */
export function useAnswerDraft(requestId: string) {
  const { mirror } = useWorkspace()
  const draft = useStore(store, (all) => all[requestId] ?? BLANK)
  function change(part: Partial<AnswerDraft>) {
    const { requests } = mirror.store.getState()
    const open = Object.entries(store.getState()).filter(([id]) => requests.some((request) => request.id === id))
    store.setState({ ...Object.fromEntries(open), [requestId]: { ...draft, ...part } }, true)
  }
  return [draft, change] as const
}
