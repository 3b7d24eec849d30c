import { randomUUID } from 'node:crypto'
import type { Change } from '../../protocol/live.ts'
import { createTyping } from './typing.ts'

export interface Commit {
  seq: number
  changes: Change[]
}

/** How far back a client can resume. One that was away for longer gets a new snapshot. */
const KEPT_COMMITS = 500

/**
 * Numbers committed changes and passes them to listeners. Numbers are valid within one `epoch`, which is one process's
 * lifetime.
 */
export function createFeed() {
  const recent: Commit[] = []
  const listeners = new Set<(commit: Commit) => void>()
  const typing = createTyping()
  let seq = 0

  function subscribe(listener: (commit: Commit) => void): () => void {
    listeners.add(listener)
    return () => listeners.delete(listener)
  }

  return {
    epoch: randomUUID(),
    seq: () => seq,
    subscribe,
    typing,

    publish(changes: Change[]) {
      typing.forgetEnded(changes)
      const commit = { seq: ++seq, changes }
      if (recent.push(commit) > KEPT_COMMITS) recent.shift()
      for (const listener of [...listeners]) listener(commit)
    },

    /** The commits after a number, or undefined if some are no longer kept. */
    since(after: number): Commit[] | undefined {
      const missed = seq - after
      return missed >= 0 && missed <= recent.length ? recent.slice(recent.length - missed) : undefined
    },

    /** Reads a value now and after each change that `concerns` it, until there is one or the signal aborts. */
    async until<Value>(
      concerns: (change: Change) => boolean,
      read: () => Promise<Value | undefined>,
      signal?: AbortSignal,
    ): Promise<Value | undefined> {
      let wake = () => {}
      const onAbort = () => wake()
      const unsubscribe = subscribe(({ changes }) => changes.some(concerns) && wake())
      signal?.addEventListener('abort', onAbort)
      try {
        while (!signal?.aborted) {
          const changed = new Promise<void>((resolve) => (wake = resolve))
          const value = await read()
          if (value !== undefined) return value
          await changed
        }
        return undefined
      } finally {
        unsubscribe()
        signal?.removeEventListener('abort', onAbort)
      }
    },
  }
}

export type Feed = ReturnType<typeof createFeed>
