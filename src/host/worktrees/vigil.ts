import { type FSWatcher, watch } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import type { Repository } from '../git/repository.ts'
import type { Tree } from './records.ts'
import { rawPathIn } from './tree.ts'

/** In all. Half of what the most frugal kernels give a user, whose editor needs watches too. */
const MAX_FOLDERS = 4000
const FOLDERS_AT_ONCE = 250

interface Watch {
  watchers: FSWatcher[]
  found?: unknown
}

/**
 * Watches the tracked folders of idle worktrees, so that one in which nothing has stirred need not be read through again.
 * Only Linux queues an event before the write that caused it returns; elsewhere a worktree is read each time.
 */
export function createVigil(signal: AbortSignal) {
  const watches = new Map<string, Watch>()
  const held = () => [...watches.values()].reduce((sum, { watchers }) => sum + watchers.length, 0)

  function end(path: string): void {
    for (const watcher of watches.get(path)?.watchers ?? []) watcher.close()
    watches.delete(path)
  }
  signal.addEventListener('abort', () => [...watches.keys()].forEach(end))

  return {
    end,

    async begin({ git }: Repository, { path, commit }: Tree): Promise<void> {
      if (process.platform !== 'linux' || watches.has(path)) return
      const folders = ['', ...(await git.fields(['ls-tree', '-r', '-d', '-z', '--full-tree', '--name-only', commit]))]
      if (folders.length > MAX_FOLDERS || signal.aborted) return
      for (const oldest of watches.keys()) if (held() + folders.length > MAX_FOLDERS) end(oldest)
      const entry: Watch = { watchers: [] }
      const stirred = () => end(path)
      watches.set(path, entry)
      try {
        for (const [index, folder] of folders.entries()) {
          if (index % FOLDERS_AT_ONCE === 0) await setImmediate()
          if (watches.get(path) !== entry) return
          entry.watchers.push(watch(rawPathIn(path, folder), { persistent: false }, stirred).on('error', stirred))
        }
      } catch {
        // A folder is gone, or the system has no watches left.
        stirred()
      }
    },

    /** What `look` found when it last ran under this watch, or else what it finds now. A watch serves one `look`. */
    async recall<Found>({ path }: Tree, look: () => Promise<Found>): Promise<Found> {
      // Two turns of the loop have a poll between them, which takes in the events that are queued.
      await setImmediate()
      await setImmediate()
      const entry = watches.get(path)
      const found = (entry?.found as Found | undefined) ?? (await look())
      if (entry) entry.found = found
      return found
    },
  }
}

export type Vigil = ReturnType<typeof createVigil>
