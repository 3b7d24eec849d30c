import type { DialectAdapter, Kysely } from 'kysely'
import type { Term } from '../../protocol/words.ts'

/** A database that may have an older schema. */
export type AnyDb = Kysely<Record<string, Record<string, unknown>>>

/** Words arrive normalized and separated by spaces, so an index only has to split them. */
export interface WordIndex {
  create(db: AnyDb, index: string): Promise<void>
  drop(db: AnyDb, index: string): Promise<void>
  set(db: AnyDb, index: string, rows: { seq: number; words: string }[]): Promise<void>
  find(db: AnyDb, index: string, terms: Term[], before: number, limit: number): Promise<number[]>
}

/** What SQLite and PostgreSQL have no common SQL for. */
export interface Engine {
  words: WordIndex
  /** Begins a transaction that reads a consistent snapshot and blocks no writer. */
  beginSnapshot: string
  /** The highest number that an auto-increment column has assigned, even to a row that has been deleted. */
  lastNumber(db: AnyDb, table: string, column: string): Promise<number>
  setLastNumber(db: AnyDb, table: string, column: string, last: number): Promise<void>
}

export type EngineAdapter = DialectAdapter & { engine: Engine }

export const engineOf = <Tables>(db: Kysely<Tables>): Engine => (db.getExecutor().adapter as EngineAdapter).engine

export const untyped = <Tables>(db: Kysely<Tables>) => db as unknown as AnyDb
