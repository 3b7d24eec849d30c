import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { type Refs, readRefs } from '../git/refs.ts'
import type { RemoteView } from '../git/remotes.ts'
import type { Location } from '../git/repository.ts'
import { entryAt, stampOf } from '../os/paths.ts'
import { createRecent, FRESH_MS } from '../timing/recent.ts'
import type { Context } from './context.ts'
import type { Line } from './records.ts'
import { askRemote, isClosed } from './start.ts'
import { type Inspected, openTrusted } from './trust.ts'

/** A repository's configuration and branches. */
export interface Reading {
  repository: Inspected
  refs: Refs
}

/** What the remote and the forge say of a line. */
interface Outlook {
  view: Promise<RemoteView | null> | null
  closed: boolean | null
}

function foldersIn(folder: string): string[] {
  const entries = entryAt(folder)?.isDirectory() ? readdirSync(folder, { withFileTypes: true }) : []
  return [folder, ...entries.flatMap((entry) => (entry.isDirectory() ? foldersIn(join(folder, entry.name)) : []))]
}

/** Changes with the repository's own configuration and with any branch: git moves one by renaming a file. */
function stampOfRepository({ commonGitDir }: Location): string {
  const inside = (name: string) => join(commonGitDir, name)
  const files = ['config', 'config.worktree', 'HEAD', 'packed-refs', 'reftable/tables.list'].map(inside)
  try {
    return [...files, ...['refs/heads', 'refs/remotes'].map(inside).flatMap(foldersIn)].map(stampOf).join()
  } catch {
    // Git has just removed a folder.
    return ''
  }
}

/** No stamp covers a file that the configuration includes, and an agent may be able to write that one. */
const includesFiles = ({ settings }: Inspected) =>
  settings.some(({ scope, key }) => (scope === 'local' || scope === 'worktree') && key.startsWith('include'))

/** What was found out while a mention was typed, so that its run need not ask again. */
export function createForesight(context: Context) {
  const readings = new Map<string, Reading & { stamp: string; at: number }>()
  const outlooks = createRecent<Outlook>()
  const keyOf = ({ root, subfolder }: Location) => join(root, subfolder)

  async function read(location: Location): Promise<Reading> {
    const [stamp, at] = [stampOfRepository(location), Date.now()]
    const repository = await openTrusted(context, location)
    const reading = { repository, refs: await readRefs(repository) }
    if (!stamp || includesFiles(repository)) return reading
    const [key, kept] = [keyOf(location), { ...reading, stamp, at }]
    readings.set(key, kept)
    context.later(FRESH_MS, async () => readings.get(key) === kept && readings.delete(key))
    return reading
  }

  async function lookOut(repository: Inspected, line: Line): Promise<Outlook> {
    const view = askRemote(context, repository, 'look')
    const [closed] = await Promise.all([isClosed(context, repository, line), view?.catch(() => {})])
    return { view, closed }
  }

  return {
    read,

    /** The last reading, if that is fresh and nothing has changed since. */
    async recall(location: Location): Promise<Reading> {
      const last = readings.get(keyOf(location))
      return last && Date.now() - last.at < FRESH_MS && last.stamp === stampOfRepository(location)
        ? last
        : read(location)
    },

    /** For a task that is at rest. The caller holds its turn. */
    lookAhead: (taskId: string, repository: Inspected, line: Line) =>
      outlooks.renew(taskId, () => lookOut(repository, line)),

    /** Serves one run. Without a look ahead it asks now, since a script may have pushed just before its mention. */
    takeOutlook(taskId: string, repository: Inspected, line: Line): Promise<Outlook> {
      const ahead = outlooks.get(taskId)
      outlooks.forget(taskId)
      return ahead ?? lookOut(repository, line)
    },

    forget: outlooks.forget,
  }
}

export type Foresight = ReturnType<typeof createForesight>
