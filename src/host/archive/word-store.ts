import { hash } from 'node:crypto'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { DatabaseSync, type StatementSyncInstance } from '@photostructure/sqlite'
import { indexedWords, type Term } from '../../protocol/words.ts'
import type { Transcript } from './catalog.ts'
import type { Cursor, Piece } from './passages.ts'

// All of the index that is SQL. It keeps words and where they came from, never the text itself.

/** Raise it when the tables change, or what is put in them. */
const VERSION = 2
const SCHEMA = `
  pragma auto_vacuum = full;
  create table settings (version integer, bytes real, horizon real);
  create table files (id text primary key, inode real, offset integer, part integer, updatedAt real, label text)
    without rowid;
  create table pieces (id integer primary key autoincrement, file text, offset integer, part integer);
  create index pieces_by_file on pieces (file);
  create virtual table words using fts5(text, content = '', contentless_delete = 1, tokenize = 'ascii');
  insert into words (words, rank) values ('automerge', 0);`
/** A token that no query has, so that no phrase spans two passages. */
const BETWEEN = ' ¶ '
/** FTS5's own merging comes in bursts of a tenth of a second, so it is asked for in small steps instead. */
const PAGES_PER_MERGE = 16

/** The offset of the piece that has a transcript's title and folder. */
const LABEL = -1

export const isLabel = ({ offset }: Cursor): boolean => offset === LABEL

/** Damage, as opposed to a full disk or a missing permission. */
export const isDamage = (error: unknown): boolean =>
  /malformed|corrupt|not a database|no such|vtable constructor/i.test(String(error))

export function removeStore(file: string) {
  for (const path of [file, `${file}-journal`]) rmSync(path, { force: true })
}

function connect(file: string, bytes: number, rebuilt = false) {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
  writeFileSync(file, '', { flag: 'a', mode: 0o600 })
  const db = new DatabaseSync(file)
  try {
    // It is a cache, so a power cut may cost a rebuild, and no write waits for the disk.
    db.exec('pragma journal_mode = truncate; pragma synchronous = off')
    if (db.prepare('select count(*) as n from sqlite_schema').get().n === 0) {
      db.exec(`${SCHEMA} insert into settings values (${VERSION}, ${bytes}, 0)`)
    }
    if (db.prepare('select 1 from settings where version = ? and bytes = ?').get(VERSION, bytes)) return db
  } catch (error) {
    if (rebuilt || !isDamage(error)) {
      db.close()
      throw error
    }
  }
  db.close()
  removeStore(file)
  return connect(file, bytes, true)
}

/** Opens the index, or a new one in place of one that is damaged, of another version or made for another limit. */
export function openStore(file: string, limitBytes: number) {
  const db: InstanceType<typeof DatabaseSync> = connect(file, limitBytes)
  const statements = new Map<string, StatementSyncInstance>()

  function sql(text: string) {
    const statement = statements.get(text) ?? db.prepare(text)
    statements.set(text, statement)
    return statement
  }

  function atomically(work: () => void) {
    db.exec('begin')
    try {
      work()
      db.exec('commit')
    } finally {
      if (db.isTransaction) db.exec('rollback')
    }
  }

  function drop(pieces: { id: number }[]) {
    for (const { id } of pieces) {
      sql('delete from words where rowid = ?').run(BigInt(id))
      sql('delete from pieces where id = ?').run(id)
    }
  }

  function insert(file: string, { offset, part }: Cursor, words: string) {
    if (!words) return
    sql('insert into pieces (file, offset, part) values (?, ?, ?)').run(file, offset, part)
    sql('insert into words (rowid, text) values (last_insert_rowid(), ?)').run(words)
  }

  /** Says whether there is more to do. */
  function merge(pages: number): boolean {
    const changes = (): number => sql('select total_changes() as n').get().n
    const before = changes()
    sql(`insert into words (words, rank) values ('merge', ${pages})`).run()
    return changes() - before > 1
  }

  return {
    close: () => db.close(),
    bytes: (): number => sql('select page_count * page_size as n from pragma_page_count, pragma_page_size').get().n,
    pieceCount: (): number => sql('select count(*) as n from pieces').get().n,
    /** Transcripts that were last changed before this are left out, for lack of room. */
    horizon: (): number => sql('select horizon from settings').get().horizon,
    files: (): (Cursor & { id: string; inode: number })[] => sql('select id, inode, offset, part from files').all(),

    add({ id, inode, updatedAt }: Transcript, { from, next, passages }: Piece) {
      const words = passages.map(indexedWords).join(BETWEEN)
      atomically(() => {
        sql('insert or replace into files values (?, ?, ?, ?, ?, null)').run(
          id,
          inode,
          next.offset,
          next.part,
          updatedAt,
        )
        insert(id, from, words)
      })
    },

    /** Whether it is in the index without its label, or has grown or been renamed since that was set. */
    needsLabel: ({ id, title }: Transcript): boolean =>
      Boolean(sql('select 1 from files where id = ? and label is not ?').get(id, hash('sha1', title))),

    setLabel({ id, title }: Transcript, passages: string[]) {
      atomically(() => {
        drop(sql('select id from pieces where file = ? and offset = ?').all(id, LABEL))
        insert(id, { offset: LABEL, part: 0 }, passages.map(indexedWords).join(BETWEEN))
        sql('update files set label = ? where id = ?').run(hash('sha1', title), id)
      })
    },

    /** Removes some more of a transcript, and says whether any is left. */
    forget(id: string, count: number): boolean {
      const pieces = sql('select id from pieces where file = ? limit ?').all(id, count)
      atomically(() => {
        drop(pieces)
        // No transcript has this inode, so a removal that is cut short goes on at the next start.
        sql(pieces.length > 0 ? 'update files set inode = -1 where id = ?' : 'delete from files where id = ?').run(id)
      })
      return pieces.length > 0
    },

    oldest: (count: number): { id: number; updatedAt: number }[] =>
      sql(`select pieces.id, updatedAt from pieces join files on file = files.id
        order by updatedAt, pieces.id limit ?`).all(count),

    evict(pieces: { id: number; updatedAt: number }[]) {
      atomically(() => {
        drop(pieces)
        sql('update settings set horizon = max(horizon, ?)').run(pieces.at(-1)?.updatedAt ?? 0)
      })
    },

    /** Gives back some more of the room that removed pieces took, and says whether there is more to do. */
    compact: (): boolean => merge(-PAGES_PER_MERGE),

    /** Merges some more of what has been added, and says whether there is more to do. */
    tidy: (): boolean => merge(PAGES_PER_MERGE),

    /** For each transcript that has all the terms in one piece, the last such piece. Its label comes after any other. */
    find(terms: Term[]): Map<string, Cursor> {
      const query = terms.map(({ words, prefix }) => `"${words.join(' ')}"${prefix ? '*' : ''}`).join(' ')
      const rows: (Cursor & { file: string })[] = sql(`select file, offset, part, max(pieces.id * (pieces.offset >= 0))
        from words join pieces on pieces.id = words.rowid where words match ? group by file`).all(query)
      return new Map(rows.map((row) => [row.file, row]))
    },
  }
}

export type WordStore = ReturnType<typeof openStore>
