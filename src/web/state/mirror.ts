import { createStore } from 'zustand/vanilla'
import type { Change, LiveFrame, Snapshot } from '../../protocol/live.ts'
import { applyChange, applySnapshot, firstState, type State } from './state.ts'

export type Mirror = ReturnType<typeof createMirror>

/** This browser's copy of the hub's data, fed by live frames and by fetches. */
export function createMirror(first: Snapshot) {
  const store = createStore<State>(() => firstState(first))
  const listeners = new Set<(frame: LiveFrame) => void>()

  function listen(listener: (frame: LiveFrame) => void): () => void {
    listeners.add(listener)
    return () => listeners.delete(listener)
  }

  return {
    store,
    listen,

    receive(frame: LiveFrame) {
      for (const listener of listeners) listener(frame)
      store.setState((state) =>
        frame.type === 'snapshot' ? applySnapshot(state, frame.snapshot) : frame.changes.reduce(applyChange, state),
      )
    },

    /**
     * Stores what `call` returns, and then reapplies the live changes that came meanwhile, which may be newer. After a
     * snapshot in between, those are not known, so the call is made again: it must be safe to repeat.
     */
    async fetch<Value>(call: () => Promise<Value>, apply: (state: State, value: Value) => State): Promise<Value> {
      for (;;) {
        const frames: LiveFrame[] = []
        const unlisten = listen((frame) => frames.push(frame))
        const value = await call().finally(unlisten)
        if (frames.some(({ type }) => type === 'snapshot')) continue
        const meanwhile = frames.flatMap((frame): Change[] => (frame.type === 'changes' ? frame.changes : []))
        store.setState((state) => meanwhile.reduce(applyChange, apply(state, value)))
        return value
      }
    },

    /** Resolves once the live data shows something, such as the channel that a call has just made. */
    until: (shown: (state: State) => boolean) =>
      new Promise<void>((resolve) => {
        const check = () => {
          if (!shown(store.getState())) return
          unsubscribe()
          resolve()
        }
        const unsubscribe = store.subscribe(check)
        check()
      }),
  }
}
