import type { Change } from '../../protocol/live.ts'
import type { Run } from '../../protocol/model.ts'

/** The text that each run's agent is writing right now. It is in no table and no numbered commit. */
export function createTyping() {
  const texts = new Map<string, string>()
  const listeners = new Set<(run: Run) => void>()

  return {
    set(run: Run, text: string) {
      if (run.step === 'ended') return
      texts.set(run.id, text)
      for (const listener of listeners) listener(run)
    },

    /** A run as clients see it. */
    addTo(run: Run): Run {
      const typing = texts.get(run.id)
      return run.session && typing !== undefined ? { ...run, session: { ...run.session, typing } } : run
    },

    forgetEnded(changes: Change[]) {
      for (const change of changes)
        if (change.type === 'run' && change.run.step === 'ended') texts.delete(change.run.id)
    },

    subscribe(listener: (run: Run) => void): () => void {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
  }
}
