import type { Launch } from '../providers/provider.ts'
import { type Sessions, TooEarly } from '../sessions/session.ts'
import type { Followed } from './followed.ts'

/** Each holds a CLI's memory, about 150 MB, so there are few and they do not wait long. */
const MAX_EARLY = 2
const IDLE_MS = 3 * 60_000

interface Early {
  worktree: string
  commit: string
  started: Promise<Followed>
  followed?: Followed
  timer: NodeJS.Timeout
}

/**
 * Sessions that are started while their mention is being typed. One is used only by a run
 * with the very same launch, commit and environment, since a CLI reads its settings and instructions at its start.
 */
export function createEarlySessions(
  start: (launch: Launch, options?: { early: boolean }) => Promise<Followed>,
  end: (id: string) => Promise<void>,
  isCurrent: Sessions['isCurrent'],
) {
  const waiting = new Map<string, Early>()
  const ending = new Set<Promise<void>>()
  const keyOf = (launch: Launch, commit: string) => JSON.stringify([launch, commit])

  function remove(key: string): Early | undefined {
    const early = waiting.get(key)
    waiting.delete(key)
    clearTimeout(early?.timer)
    return early
  }

  function dispose(started: Promise<Followed>): void {
    const ended: Promise<void> = started
      .then(({ session }) => end(session.id))
      .catch(() => {})
      .finally(() => ending.delete(ended))
    ending.add(ended)
  }

  function drop(unwanted: (early: Early, key: string) => boolean): void {
    for (const [key, early] of waiting) {
      if (!unwanted(early, key)) continue
      remove(key)
      dispose(early.started)
    }
  }

  return {
    async offer(launch: Launch, commit: string): Promise<void> {
      const key = keyOf(launch, commit)
      const { worktree } = launch.place
      drop((early, other) => other === key && early.followed?.sound() === false)
      const started = remove(key)?.started ?? start(launch, { early: true })
      drop((early) => early.worktree === worktree && early.commit !== commit)
      drop(() => waiting.size >= MAX_EARLY)
      const timer = setTimeout(() => drop((_, other) => other === key), IDLE_MS).unref()
      const early: Early = { worktree, commit, started, timer }
      waiting.set(key, early)
      early.followed = await started.catch((error: unknown) => {
        remove(key)
        if (!(error instanceof TooEarly)) throw error
        return undefined
      })
    },

    /** The session for a run that now owns this worktree. Others that were started in it are ended. */
    async take(launch: Launch, commit: string): Promise<Followed> {
      const early = remove(keyOf(launch, commit))
      drop(({ worktree }) => worktree === launch.place.worktree)
      const followed = await early?.started.catch(() => undefined)
      // An environment that does not load fails the new start too, which says why.
      const fits = followed && (await isCurrent(followed.session.id, launch).catch(() => false))
      if (fits && followed.sound()) return followed
      if (early) dispose(early.started)
      return start(launch)
    },

    dropAll: () => drop(() => true),

    async close(): Promise<void> {
      drop(() => true)
      await Promise.all(ending)
    },
  }
}

export type EarlySessions = ReturnType<typeof createEarlySessions>
