import { statSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate as breathe } from 'node:timers/promises'
import { type ProviderId, providerIds } from '../../protocol/provider.ts'
import type { PastSession } from '../../protocol/village.ts'
import type { Env } from '../environment/child-env.ts'
import { isUnder, realOf } from '../os/paths.ts'
import { idOf } from '../providers/finder.ts'
import { providers } from '../providers/index.ts'
import { type Origin, type Records, readOrigin } from '../providers/transcripts/records.ts'
import { readTitle } from '../providers/transcripts/title.ts'

export const recordsOf = Object.fromEntries(providerIds.map((id) => [id, providers[id].records]))

const FILES_AT_ONCE = 100

/** A transcript's file, as the last scan saw it. */
export interface Transcript {
  id: string
  provider: ProviderId
  records: Records
  providerSessionId: string
  path: string
  inode: number
  size: number
  /** Its title, if the provider keeps that outside the file. */
  title: string
  /** Unique among transcripts, so that paging by it skips none. */
  updatedAt: number
}

function statOf(path: string) {
  try {
    return statSync(path)
  } catch {
    return undefined
  }
}

/** Knows which transcripts there are, and reads only as much of each as a list needs. */
export function createCatalog(env: Env, ownDirs: string[]) {
  const origins = new Map<string, Origin>()
  const tasks = new Map<string, { size: number; task: string }>()

  const dataDirs = ownDirs.flatMap((dir) => [dir, realOf(dir)])

  function isRun({ cwd, foreign }: Origin): boolean {
    const inData = (dir: string) => isUnder(dir, cwd) && !isUnder(join(dir, 'worktrees/terminals'), cwd)
    return !foreign && dataDirs.some(inData)
  }

  /**
   * Undefined for anything that is not a person's session: a sub-agent, a title thread, a channel's run, an empty file.
   */
  async function originOf({ id, records, path }: Transcript): Promise<Origin | undefined> {
    const origin = origins.get(id) ?? (await readOrigin(records, path))
    if (origin) origins.set(id, origin)
    return origin && !origin.helper && !isRun(origin) ? origin : undefined
  }

  async function taskOf({ id, records, path, size }: Transcript): Promise<string> {
    const known = tasks.get(id)
    if (known?.size === size) return known.task
    const task = await readTitle(records, path)
    tasks.set(id, { size, task })
    return task
  }

  return {
    originOf,

    /** Every transcript, newest first. It opens none. */
    async scan(): Promise<Transcript[]> {
      const all: Transcript[] = []
      for (const provider of providerIds) {
        const { records } = providers[provider]
        if (!records) continue
        const titles = await records.titles?.(env)
        for (const [providerSessionId, path] of await records.files(env)) {
          const stats = statOf(path)
          if (!stats?.isFile()) continue
          const id = idOf('past', provider, providerSessionId)
          const { ino: inode, size, mtimeMs } = stats
          const [title, updatedAt] = [titles?.get(providerSessionId) ?? '', Math.floor(mtimeMs)]
          all.push({ id, provider, records, providerSessionId, path, inode, size, title, updatedAt })
          if (all.length % FILES_AT_ONCE === 0) await breathe()
        }
      }
      const present = new Set(all.map(({ id }) => id))
      for (const known of [origins, tasks]) for (const id of known.keys()) if (!present.has(id)) known.delete(id)
      await breathe()
      all.sort((a, b) => b.updatedAt - a.updatedAt || (a.id < b.id ? -1 : 1))
      let newer = Number.POSITIVE_INFINITY
      for (const transcript of all) newer = transcript.updatedAt = Math.min(transcript.updatedAt, newer - 1)
      await breathe()
      return all
    },

    /** Undefined for a transcript that is not one to list. */
    async describe(transcript: Transcript): Promise<PastSession | undefined> {
      const { id, provider, providerSessionId, title, updatedAt } = transcript
      const origin = await originOf(transcript)
      if (!origin) return undefined
      return { id, provider, providerSessionId, cwd: origin.cwd, task: title || (await taskOf(transcript)), updatedAt }
    },
  }
}

export type Catalog = ReturnType<typeof createCatalog>
