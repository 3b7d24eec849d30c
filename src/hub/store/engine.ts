import type { DialectAdapter, Kysely } from 'kysely'
import type { Term } from '../../protocol/words.ts'

/** A database whose tables need not be today's. */
export type AnyDb = Kysely<Record<string, Record<string, unknown>>>

/** Words arrive folded and spaced, so an index only splits them. */
export interface WordIndex {
  create(db: AnyDb, index: string): Promise<void>
  drop(db: AnyDb, index: string): Promise<void>
  set(db: AnyDb, index: string, rows: { seq: number; words: string }[]): Promise<void>
  find(db: AnyDb, index: string, terms: Term[], before: number, limit: number): Promise<number[]>
}

/** What SQLite and PostgreSQL have no common SQL for. */
export interface Engine {
  words: WordIndex
  /** Begins a transaction that sees one moment's data, and holds up no writer. */
  beginSnapshot: string
  /** The highest number that a counted column has given out, also to a row that is gone. */
  lastNumber(db: AnyDb, table: string, column: string): Promise<number>
  setLastNumber(db: AnyDb, table: string, column: string, last: number): Promise<void>
}

export type EngineAdapter = DialectAdapter & { engine: Engine }

export const engineOf = <Tables>(db: Kysely<Tables>): Engine => (db.getExecutor().adapter as EngineAdapter).engine

export const untyped = <Tables>(db: Kysely<Tables>) => db as unknown as AnyDb
