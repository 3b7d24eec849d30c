import { sql } from 'kysely'
import type { Term } from '../../protocol/words.ts'
import type { AnyDb, WordIndex } from './engine.ts'

/** A prefix that more words than this start with is left to FTS5, since each word costs two look-ups. */
const MOST_COMPLETIONS = 100

const vocabularyOf = (index: string) => sql.table(`${index}_vocabulary`)

/**
 * The indexed words with this prefix. Each step seeks the next word: `!` sorts before every character that a word can
 * hold.
 */
async function completions(db: AnyDb, index: string, start: string): Promise<string[]> {
  const vocabulary = vocabularyOf(index)
  const end = `${start}\u{10ffff}`
  const { rows } = await sql<{ word: string }>`with recursive found (word) as (
      select (select term from ${vocabulary} where term >= ${start} limit 1)
      union all
      select (select term from ${vocabulary} where term >= word || '!' limit 1) from found where word < ${end}
    ) select word from found where word < ${end} limit ${MOST_COMPLETIONS + 1}`.execute(db)
  return rows.map(({ word }) => word)
}

/** FTS5 reads all matches of a prefix before it returns any, but reads the matches of whole words lazily. */
async function expressionOf(db: AnyDb, index: string, { words, prefix }: Term): Promise<string> {
  const phrase = `"${words.join(' ')}"`
  if (!prefix) return phrase
  const found = await completions(db, index, words.at(-1) ?? '')
  if (found.length === 0) return phrase
  if (found.length > MOST_COMPLETIONS) return `${phrase}*`
  return `(${found.map((word) => `"${words.with(-1, word).join(' ')}"`).join(' OR ')})`
}

export const sqliteWords: WordIndex = {
  async create(db, index) {
    await sql`create virtual table ${sql.table(index)}
      using fts5(words, content = '', contentless_delete = 1, tokenize = 'ascii')`.execute(db)
    await sql`create virtual table ${vocabularyOf(index)} using fts5vocab(${sql.table(index)}, instance)`.execute(db)
  },

  async drop(db, index) {
    for (const table of [vocabularyOf(index), sql.table(index)]) await sql`drop table ${table}`.execute(db)
  },

  async set(db, index, rows) {
    const values = sql.join(rows.map(({ seq, words }) => sql`(${seq}, ${words})`))
    await sql`insert or replace into ${sql.table(index)} (rowid, words) values ${values}`.execute(db)
  },

  /** The index is read newest first, so the time does not grow with the number of older matches. */
  async find(db, index, terms, before, limit) {
    const query = (await Promise.all(terms.map((term) => expressionOf(db, index, term)))).join(' AND ')
    const { rows } = await sql<{ seq: number }>`select rowid as seq from ${sql.table(index)}
      where words match ${query} and rowid < cast(${before} as integer) order by rowid desc limit ${limit}`.execute(db)
    return rows.map(({ seq }) => seq)
  },
}
