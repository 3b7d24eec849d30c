import { type RawBuilder, sql } from 'kysely'
import type { Term } from '../../../protocol/words.ts'
import type { WordIndex } from '../engine.ts'

// A tsvector limits the length of a word, the number of its positions and its own size. So `keys`, which holds prefixes
// of a text's words, only narrows a search, and `words` decides the match.

const KEY_CHARACTERS = 32
/** These fit a tsvector's megabyte. A text with more has the one key that every search includes. */
const MOST_KEYS = 7000
const ANY_KEY = '*'
/** A common word fills a page from this many of the newest rows, where the index would read all of its matches. */
const RECENT_ROWS = 2000

const keyOf = (word: string) => (word.length > KEY_CHARACTERS ? [...word].slice(0, KEY_CHARACTERS).join('') : word)

function rowOf(seq: number, text: string) {
  const words = text.split(' ').filter(Boolean)
  const keys = [...new Set(words.map(keyOf))]
  const kept = keys.length > MOST_KEYS ? ANY_KEY : keys.join(' ')
  return sql`(${seq}, ${` ${words.join(' ')} `}, array_to_tsvector(string_to_array(${kept}, ' ')))`
}

function keysOf(terms: Term[]): string {
  const keys = terms.flatMap(({ words, prefix }) =>
    words.map((word, i) => `'${keyOf(word)}'${prefix && i === words.length - 1 ? ':*' : ''}`),
  )
  return `${keys.join(' & ')} | '${ANY_KEY}'`
}

const holds = ({ words, prefix }: Term) => sql`strpos(words, ${` ${words.join(' ')}${prefix ? '' : ' '}`}) > 0`

export const postgresWords: WordIndex = {
  async create(db, index) {
    const table = sql.table(index)
    await sql`create table ${table}
      (seq bigint primary key, words text collate "C" not null, keys tsvector not null)`.execute(db)
    // Every search reads the whole pending list, and one write in many pays for emptying it.
    await sql`create index on ${table} using gin (keys) with (gin_pending_list_limit = 256)`.execute(db)
  },

  drop: (db, index) => db.schema.dropTable(index).execute(),

  async set(db, index, rows) {
    await sql`insert into ${sql.table(index)} values ${sql.join(rows.map(({ seq, words }) => rowOf(seq, words)))}
      on conflict (seq) do update set words = excluded.words, keys = excluded.keys`.execute(db)
  },

  async find(db, index, terms, before, limit) {
    const older = sql`select seq, words from ${sql.table(index)} where seq < ${before}`
    const among = async (candidates: RawBuilder<unknown>) => {
      const { rows } = await sql<{ seq: number }>`select seq from (${candidates}) as candidates
        where ${sql.join(terms.map(holds), sql` and `)} order by seq desc limit ${limit}`.execute(db)
      return rows.map(({ seq }) => seq)
    }
    const recent = await among(sql`${older} order by seq desc limit ${RECENT_ROWS}`)
    if (recent.length === limit) return recent
    // `offset 0` keeps the planner from reading every row in order, in the hope of an early match.
    return among(sql`${older} and keys @@ ${keysOf(terms)}::tsquery offset 0`)
  },
}
