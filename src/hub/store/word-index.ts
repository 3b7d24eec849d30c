import { type Kysely, sql } from 'kysely'
import type { Term } from '../../protocol/words.ts'
import type { Db } from './store.ts'

// All of search that is particular to SQLite. Words arrive folded and spaced, so its tokenizer only splits them.

type Indexed = 'messages' | 'entries'

const indexOf = (table: Indexed) => sql.table(`${table}_words`)

export async function createWordIndexes(db: Kysely<unknown>): Promise<void> {
  for (const table of ['messages', 'entries'] as const) {
    await sql`create virtual table ${indexOf(table)}
      using fts5(words, content = '', contentless_delete = 1, tokenize = 'ascii')`.execute(db)
  }
}

export async function setWords(db: Db, table: Indexed, seq: number, words: string): Promise<void> {
  await sql`insert or replace into ${indexOf(table)} (rowid, words) values (${seq}, ${words})`.execute(db)
}

/**
 * The `seq` of rows that have all the terms, newest first, below `before`.
 * The index is read in that order, so the time does not grow with the number of older matches.
 */
export async function findWords(db: Db, table: Indexed, terms: Term[], before: number, limit: number) {
  const query = terms.map(({ words, prefix }) => `"${words.join(' ')}"${prefix ? '*' : ''}`).join(' ')
  const { rows } = await sql<{ seq: number }>`select rowid as seq from ${indexOf(table)}
    where words match ${query} and rowid < cast(${before} as integer) order by rowid desc limit ${limit}`.execute(db)
  return rows.map(({ seq }) => seq)
}
