import { join } from 'node:path'
import { setImmediate as breathe, setTimeout as sleep } from 'node:timers/promises'
import { ProblemError } from '../../protocol/problem.ts'
import type { PastSession } from '../../protocol/village.ts'
import { excerptOf, termsOf } from '../../protocol/words.ts'
import type { Env } from '../environment/child-env.ts'
import { homeOf } from '../git/repository.ts'
import type { Places } from '../providers/finder.ts'
import type { Archive } from '../sessions/sources.ts'
import { createCatalog, recordsOf } from './catalog.ts'
import { readHistory } from './history.ts'
import { createIndexer } from './indexer.ts'
import { excerptIn } from './passages.ts'
import { createSpending } from './spending.ts'
import { isLabel } from './word-store.ts'

const DEFAULT_INDEX_MB = 200
/** Indexing starts this long after launch, unless a list is asked for sooner. */
const FIRST_SCAN_MS = 10_000
/** A search waits this long at most for the index to take in what has just been said. */
const CATCH_UP_MS = 250
const DESCRIBED_AT_ONCE = 8

function limitOf(value = ''): number {
  const megabytes = value.trim() ? Number(value.normalize('NFKC')) : DEFAULT_INDEX_MB
  if (!Number.isFinite(megabytes) || megabytes < 1) throw new ProblemError('indexLimitInvalid', { value })
  return Math.round(megabytes * 1_000_000)
}

/** The start of a folder's path, if that is what a search is for. */
function folderIn(text: string, env: Env): string | undefined {
  const path = text.trim().replace(/^[~～](?=\/)/, () => homeOf(env))
  return path.startsWith('/') ? path.replace(/\/+$/, '') : undefined
}

/**
 * The providers' transcripts. Nothing is watched: each listing scans them again, and starts indexing what has changed.
 */
export function createArchive({ stateDir, dataDir, workDir = dataDir, env }: Places & { workDir?: string }): Archive {
  const catalog = createCatalog(env, [dataDir, workDir])
  const indexer = createIndexer(join(stateDir, 'index.db'), limitOf(env.THORP_INDEX_MB), catalog)
  const firstScan = setTimeout(() => catalog.scan().then(indexer.update).catch(console.error), FIRST_SCAN_MS).unref()

  return {
    async history({ provider, providerSessionId }, range) {
      const records = recordsOf[provider]
      const path = await records?.find(env, providerSessionId)
      return records && path ? readHistory(records, path, range) : { entries: [], more: false }
    },

    async list({ text = '', before = Number.POSITIVE_INFINITY, limit }) {
      clearTimeout(firstScan)
      const all = await catalog.scan()
      const searching = text.trim() !== ''
      const terms = termsOf(text)
      if (searching) await Promise.race([indexer.update(all), sleep(CATCH_UP_MS, undefined, { ref: false })])
      // Read before the search, so that incomplete results are never reported as fully indexed.
      const progress = searching ? indexer.progress() : undefined
      const hits = terms.length > 0 ? await indexer.find(terms) : undefined
      await breathe()
      const folder = folderIn(text, env)
      const candidates = all.filter(
        ({ id, updatedAt }) => updatedAt < before && (!searching || folder || hits?.has(id)),
      )

      const sessions: PastSession[] = []
      for (const [i, transcript] of candidates.entries()) {
        if (sessions.length > limit) break
        if (hits || i % DESCRIBED_AT_ONCE === 0) await breathe()
        const hit = hits?.get(transcript.id)
        if (folder && !hit && !(await catalog.originOf(transcript))?.cwd.startsWith(folder)) continue
        const session = await catalog.describe(transcript)
        if (!session) continue
        const match = hit && (isLabel(hit) ? excerptOf(session.task, terms) : await excerptIn(transcript, hit, terms))
        sessions.push(match?.marks.length ? { ...session, match } : session)
      }
      if (!searching) void indexer.update(all)
      return {
        sessions: sessions.slice(0, limit),
        more: sessions.length > limit,
        index: progress ?? indexer.progress(),
      }
    },

    spending: createSpending(env, catalog),

    async find(id) {
      const transcript = (await catalog.scan()).find((candidate) => candidate.id === id)
      return transcript && catalog.describe(transcript)
    },

    close() {
      clearTimeout(firstScan)
      return indexer.close()
    },
  }
}
