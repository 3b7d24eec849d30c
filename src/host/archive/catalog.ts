import { statSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate as breathe } from 'node:timers/promises'
import { type ProviderId, providerIds } from '../../protocol/provider.ts'
import type { PastSession } from '../../protocol/village.ts'
import type { Env } from '../environment/child-env.ts'
import { isUnder, realOf } from '../os/paths.ts'
import { summarize } from '../providers/display.ts'
import { idOf } from '../providers/finder.ts'
import { providers } from '../providers/index.ts'
import { type Line, linesBefore, linesFrom } from '../providers/transcripts/lines.ts'
import { type Origin, type Records, readOrigin, readRow } from '../providers/transcripts/records.ts'

export const recordsOf = Object.fromEntries(providerIds.map((id) => [id, providers[id].records]))

/** How much of a transcript's end is searched for its title, and how much of either end for a prompt. */
const TITLE_BYTES = 64_000
const PROMPT_BYTES = 1_000_000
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
  /** No two transcripts have the same, so a page that ends at one leaves out no other. */
  updatedAt: number
}

function statOf(path: string) {
  try {
    return statSync(path)
  } catch {
    return undefined
  }
}

/** The first title, preferring one that a person chose, or else the first prompt, in some lines. */
async function taskIn(records: Records, lines: AsyncIterable<Line>): Promise<string> {
  let [madeUp, prompt, bytes] = ['', '', 0]
  for await (const line of lines) {
    const mayHaveTitle = !records.titles && line.bytes.includes('-title"')
    if (!prompt || mayHaveTitle) {
      const { title = '', named, recalled = '', events } = readRow(records, line, '/', true)
      if (title && named) return summarize(title)
      madeUp ||= title
      prompt ||= events.flatMap((event) => (event.type === 'prompt' ? event.text : []))[0] ?? recalled
    }
    bytes += line.end - line.start
    if (prompt || madeUp ? records.titles || bytes > TITLE_BYTES : bytes > PROMPT_BYTES) break
  }
  return summarize(madeUp || prompt)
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

  /** Undefined for what is no session of a person's: a sub-agent, a title thread, a channel's run, an empty file. */
  async function originOf({ id, records, path }: Transcript): Promise<Origin | undefined> {
    const origin = origins.get(id) ?? (await readOrigin(records, path))
    if (origin) origins.set(id, origin)
    return origin && !origin.helper && !isRun(origin) ? origin : undefined
  }

  async function taskOf({ id, records, path, size }: Transcript): Promise<string> {
    const known = tasks.get(id)
    if (known?.size === size) return known.task
    const task = (await taskIn(records, linesBefore(path))) || (await taskIn(records, linesFrom(path, 0)))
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
        for (const [providerSessionId, path] of await records.files(env)) {
          const stats = statOf(path)
          if (!stats?.isFile()) continue
          const id = idOf('past', provider, providerSessionId)
          const { ino: inode, size, mtimeMs } = stats
          all.push({ id, provider, records, providerSessionId, path, inode, size, updatedAt: Math.floor(mtimeMs) })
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

    /** Returns the function that describes a transcript, if it is one to list. */
    async describer() {
      const titles: Partial<Record<ProviderId, Map<string, string>>> = {}
      for (const id of providerIds) titles[id] = await providers[id].records?.titles?.(env)
      return async (transcript: Transcript): Promise<PastSession | undefined> => {
        const { id, provider, providerSessionId, updatedAt } = transcript
        const origin = await originOf(transcript)
        if (!origin) return undefined
        const task = titles[provider]?.get(providerSessionId) || (await taskOf(transcript))
        return { id, provider, providerSessionId, cwd: origin.cwd, task, updatedAt }
      }
    },
  }
}

export type Catalog = ReturnType<typeof createCatalog>
