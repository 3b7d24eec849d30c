import type { Kysely } from 'kysely'
import type { Term } from '../../protocol/words.ts'
import { engineOf, untyped } from './engine.ts'
import type { Tables } from './schema.ts'

const INDEXED = ['messages', 'entries'] as const
export type Indexed = (typeof INDEXED)[number]

const indexOf = (table: Indexed) => `${table}_words`

export async function createWordIndexes<Tables>(db: Kysely<Tables>): Promise<void> {
  for (const table of INDEXED) await engineOf(db).words.create(untyped(db), indexOf(table))
}

export async function dropWordIndexes<Tables>(db: Kysely<Tables>): Promise<void> {
  for (const table of INDEXED) await engineOf(db).words.drop(untyped(db), indexOf(table))
}

export async function setManyWords(
  db: Kysely<Tables>,
  table: Indexed,
  rows: { seq: number; words: string }[],
): Promise<void> {
  if (rows.length > 0) await engineOf(db).words.set(untyped(db), indexOf(table), rows)
}

export const setWords = (db: Kysely<Tables>, table: Indexed, seq: number, words: string): Promise<void> =>
  setManyWords(db, table, [{ seq, words }])

/** The `seq` of rows that have all the terms, newest first, below `before`. */
export const findWords = (
  db: Kysely<Tables>,
  table: Indexed,
  terms: Term[],
  before: number,
  limit: number,
): Promise<number[]> => engineOf(db).words.find(untyped(db), indexOf(table), terms, before, limit)
