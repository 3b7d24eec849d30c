import { indexedWords } from '../../protocol/words.ts'
import { searchText } from '../records/messages.ts'
import { entryText } from '../records/transcripts.ts'
import type { AnyDb } from '../store/engine.ts'
import type { Db } from '../store/store.ts'
import { type Indexed, setManyWords } from '../store/word-index.ts'
import { batchesOf, countRows } from './rows.ts'
import type { Progress } from './source.ts'

const TEXTS: Record<Indexed, (row: Record<string, unknown>) => string> = {
  messages: ({ text, attachments }) => searchText({ text: String(text), attachments: JSON.parse(String(attachments)) }),
  entries: ({ event }) => entryText(JSON.parse(String(event))),
}

/** Fills the word indexes, which an export leaves out since each engine has its own. */
export async function reindex(db: AnyDb, onProgress?: Progress): Promise<void> {
  const names = Object.keys(TEXTS) as Indexed[]
  let [done, total] = [0, 0]
  for (const name of names) total += await countRows(db, name)
  for (const name of names) {
    for await (const rows of batchesOf(db, { name, key: ['seq'], binary: [] })) {
      const indexed = rows.map((row) => ({ seq: Number(row.seq), words: indexedWords(TEXTS[name](row)) }))
      await setManyWords(
        db as unknown as Db,
        name,
        indexed.filter(({ words }) => words),
      )
      done += rows.length
      onProgress?.('search', done, total)
    }
  }
}
