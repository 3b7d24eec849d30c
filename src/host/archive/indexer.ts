import { basename } from 'node:path'
import { setImmediate as breathe, setTimeout as sleep } from 'node:timers/promises'
import type { PastPage } from '../../protocol/village.ts'
import type { Term } from '../../protocol/words.ts'
import { projectOf } from '../git/project.ts'
import { coalesced } from '../timing/coalesced.ts'
import type { Catalog, Transcript } from './catalog.ts'
import { type Cursor, piecesOf } from './passages.ts'
import { isDamage, isLabel, openStore, removeStore, type WordStore } from './word-store.ts'

/** Merging needs room beside what it merges, so the oldest pieces start to go before the limit is reached. */
const FULL_SHARE = 0.8
const EVICTED_SHARE = 0.15
const PIECES_AT_ONCE = 20
/** The index works this long and then rests as long, which leaves half a core to others. */
const SHIFT_MS = 25

/** Keeps the search index in step with the transcripts, newest first. It works only after `update`. */
export function createIndexer(file: string, limitBytes: number, catalog: Catalog) {
  let opened: WordStore | undefined
  let transcripts: Transcript[] = []
  /** The version of each transcript that has been dealt with. */
  const settled = new Map<string, string>()
  let shiftBegan = 0
  let closed = false

  function store(): WordStore {
    opened ??= openStore(file, limitBytes)
    return opened
  }

  function discardIfDamaged(error: unknown) {
    if (!isDamage(error)) throw error
    opened?.close()
    opened = undefined
    settled.clear()
    removeStore(file)
    void work()
  }

  async function pause() {
    if (performance.now() - shiftBegan < SHIFT_MS) return breathe()
    await sleep(SHIFT_MS)
    shiftBegan = performance.now()
  }

  async function makeRoom(words: WordStore) {
    while (!closed && words.bytes() > limitBytes * FULL_SHARE && words.pieceCount() > 0) {
      const oldest = words.oldest(Math.ceil(words.pieceCount() * EVICTED_SHARE))
      for (; !closed && oldest.length > 0; await pause()) words.evict(oldest.splice(0, PIECES_AT_ONCE))
      while (!closed && words.compact()) await pause()
    }
  }

  async function read(words: WordStore, transcript: Transcript, from: Cursor, list: Transcript[]) {
    const wanted = () => transcript.updatedAt >= words.horizon()
    if (from.offset >= transcript.size || !wanted() || !(await catalog.originOf(transcript))) return true
    for await (const piece of piecesOf(transcript, from)) {
      if (closed || words !== opened) return false
      words.add(transcript, piece)
      while (!closed && words === opened && words.tidy()) await pause()
      await makeRoom(words)
      await pause()
      // Something newer may have come, and goes first.
      if (list !== transcripts) return false
      if (!wanted()) break
    }
    return true
  }

  /** Only the names of its folder and project count, since those above them would match nearly every session. */
  async function label(words: WordStore, transcript: Transcript) {
    const past =
      transcript.updatedAt >= words.horizon() && words.needsLabel(transcript) && (await catalog.describe(transcript))
    if (!past || closed || words !== opened) return
    words.setLabel(transcript, [past.task, basename(past.cwd), basename(projectOf(past.cwd).projectPath)])
  }

  async function pass(list: Transcript[]) {
    const byId = new Map(list.map((transcript) => [transcript.id, transcript]))
    await breathe()
    if (closed) return
    const words = store()
    const cursors = new Map<string, Cursor>()
    for (const known of words.files()) {
      const now = byId.get(known.id)
      if (now?.inode === known.inode && now.size >= known.offset) cursors.set(known.id, known)
      else while (!closed && words.forget(known.id, PIECES_AT_ONCE)) await pause()
    }
    for (const transcript of list) {
      if (isSettled(transcript)) continue
      const from = cursors.get(transcript.id) ?? { offset: 0, part: 0 }
      if (closed || !(await read(words, transcript, from, list))) return
      if (!closed && words === opened) await label(words, transcript)
      settled.set(transcript.id, versionOf(transcript))
      await pause()
    }
  }

  const versionOf = ({ inode, size, title }: Transcript) => `${inode}/${size}/${title}`
  const isSettled = (transcript: Transcript) => settled.get(transcript.id) === versionOf(transcript)
  const work = coalesced(async () => (closed ? undefined : pass(transcripts).catch(discardIfDamaged)))

  /** The result of reading the index, or `nothing` while a damaged index is being rebuilt. */
  function reading<T>(use: (words: WordStore) => T, nothing: T): T {
    try {
      return closed ? nothing : use(store())
    } catch (error) {
      discardIfDamaged(error)
      return nothing
    }
  }

  return {
    /** Resolves when the index has caught up with these, or has turned to a later list. */
    update(list: Transcript[]): Promise<void> {
      transcripts = list
      return work()
    },

    /** The transcripts that have every term, each with a piece that has them all, or else one that has any. */
    async find(terms: Term[]): Promise<Map<string, Cursor>> {
      const having = (some: Term[]) => reading((words) => words.find(some), new Map<string, Cursor>())
      await breathe()
      const found = having(terms.slice(0, 1))
      for (const term of terms.slice(1)) {
        if (found.size === 0) break
        await breathe()
        const others = having([term])
        for (const [id, piece] of found) {
          const other = others.get(id)
          if (!other) found.delete(id)
          else if (isLabel(piece)) found.set(id, other)
        }
      }
      if (terms.length === 1) return found
      await breathe()
      return new Map([...found, ...having(terms)])
    },

    progress(): PastPage['index'] {
      const full = opened !== undefined && reading((words) => words.horizon() > 0, false)
      return { done: transcripts.filter(isSettled).length, total: transcripts.length, full }
    },

    async close() {
      closed = true
      await work()
      opened?.close()
      opened = undefined
    },
  }
}
