import { Kysely, sql } from 'kysely'
import type { AnyDb } from '../store/engine.ts'
import { type Migrations, migrate } from '../store/migrations/index.ts'
import { sqliteDialect } from '../store/sqlite.ts'

export interface Table {
  name: string
  columns: string[]
  /** The columns of its primary key. */
  key: string[]
  /** The columns that hold bytes. */
  binary: string[]
  /** The column that numbers its rows. */
  counted?: string
}

type Column = { name: string; type: string; pk: number }

async function describe(db: AnyDb, name: string, definition: string): Promise<Table> {
  const { rows } = await sql<Column>`select name, type, pk from pragma_table_info(${name})`.execute(db)
  const names = (columns: Column[]) => columns.map((column) => column.name)
  const key = names(rows.filter(({ pk }) => pk > 0).sort((a, b) => a.pk - b.pk))
  if (key.length === 0) throw new Error(`The table ${name} has no primary key to be read by`)
  const binary = names(rows.filter(({ type }) => type.toLowerCase() === 'blob'))
  return { name, columns: names(rows), key, binary, counted: /\bautoincrement\b/.test(definition) ? key[0] : undefined }
}

/**
 * The tables that exist after the migration `upTo`, without the word indexes. Each comes after those that it refers to.
 * They are read from a scratch database, so that none is forgotten and no other program's tables are included.
 */
export async function layoutAt(known: Migrations, upTo?: string): Promise<Table[]> {
  const db: AnyDb = new Kysely({ dialect: sqliteDialect(':memory:') })
  await migrate(db, { known, upTo })
  const { rows } = await sql<{ name: string; sql: string }>`select name, sql from sqlite_schema
    where name in (select name from pragma_table_list where type = 'table')
    and name not like 'sqlite%' and name not like 'kysely%' order by rowid`.execute(db)
  const waiting = new Map(rows.map((row) => [row.name, row.sql]))
  const tables: Table[] = []
  async function add(name: string): Promise<void> {
    const definition = waiting.get(name)
    if (!definition) return
    waiting.delete(name)
    const parents = await sql<{ table: string }>`select "table" from pragma_foreign_key_list(${name})`.execute(db)
    for (const { table } of parents.rows) await add(table)
    tables.push(await describe(db, name, definition))
  }
  for (const { name } of rows) await add(name)
  await db.destroy()
  return tables
}
