import { sql } from 'kysely'
import type { AnyDb } from '../store/engine.ts'
import type { Table } from './layout.ts'

/** How many rows are held at once. One with bytes may have a megabyte. */
export const batchSize = ({ binary }: Pick<Table, 'binary'>): number => (binary.length > 0 ? 8 : 250)

export async function countRows(db: AnyDb, table: string): Promise<number> {
  const query = db.selectFrom(table).select((eb) => eb.fn.countAll<number>().as('count'))
  return (await query.executeTakeFirstOrThrow()).count
}

/** All of a table, in the order of its key. */
export async function* batchesOf(db: AnyDb, table: Pick<Table, 'name' | 'key' | 'binary'>) {
  const key = sql.join(table.key.map((column) => sql.ref(column)))
  const first = db.selectFrom(table.name).selectAll().orderBy(key).limit(batchSize(table))
  for (let rows = await first.execute(); rows.length > 0; ) {
    yield rows
    const last = sql.join(table.key.map((column) => rows.at(-1)?.[column]))
    rows = await first.where(sql<boolean>`(${key}) > (${last})`).execute()
  }
}
