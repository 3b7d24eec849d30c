import { isDeepStrictEqual } from 'node:util'
import { DEFAULT_MIGRATION_TABLE } from 'kysely'
import { ProblemError } from '../../protocol/problem.ts'
import { isDamaged, setAside } from '../store/damage.ts'
import { type AnyDb, engineOf } from '../store/engine.ts'
import { type Migrations, migrate, migrations } from '../store/migrations/index.ts'
import { isOnFile } from '../store/open.ts'
import { dropWordIndexes } from '../store/word-index.ts'
import { type Reader, readExport, type Summary, summaryOf, totalOf } from './format.ts'
import { layoutAt, type Table } from './layout.ts'
import { reindex } from './reindex.ts'
import { batchSize, countRows } from './rows.ts'
import { type Progress, type Source, withDatabase } from './source.ts'

/** The most rows that each table has after Thorp has merely been started and opened. Any more are someone's work. */
const MADE_BY_A_START: Record<string, number> = {
  people: 1,
  hosts: 1,
  devices: Infinity,
  signInLinks: Infinity,
  subscriptions: Infinity,
  settings: Infinity,
  projects: Infinity,
  sessions: Infinity,
  requests: Infinity,
  excerpts: Infinity,
}

/** Resets a workspace that has no content to its state before the first migration. */
async function clear(db: AnyDb, place: string, known: Migrations): Promise<void> {
  await migrate(db, { known, inTransaction: true })
  const tables = await layoutAt(known)
  for (const { name } of tables)
    if ((await countRows(db, name)) > (MADE_BY_A_START[name] ?? 0)) throw new ProblemError('importNotEmpty', { place })
  await dropWordIndexes(db)
  for (const { name } of tables.reverse()) await db.schema.dropTable(name).execute()
  await db.deleteFrom(DEFAULT_MIGRATION_TABLE).execute()
}

async function load(db: AnyDb, reader: Reader, layout: Table[], onProgress?: Progress): Promise<void> {
  let done = 0
  for (const { name, columns, rows, lastNumber } of reader.head.tables) {
    const table = layout.find((table) => table.name === name)
    if (!table || !isDeepStrictEqual(columns, table.columns)) throw reader.damaged()
    const toCell = (value: unknown, column: string) =>
      typeof value === 'string' && table.binary.includes(column) ? Buffer.from(value, 'base64') : value
    for (let left = rows; left > 0; left -= batchSize(table)) {
      const batch = []
      while (batch.length < Math.min(left, batchSize(table))) {
        const values = await reader.nextRow(columns.length)
        batch.push(Object.fromEntries(columns.map((column, i) => [column, toCell(values[i], column)])))
      }
      await db.insertInto(name).values(batch).execute()
      done += batch.length
      onProgress?.('rows', done, totalOf(reader.head))
    }
    if (table.counted && lastNumber > 0) await engineOf(db).setLastNumber(db, name, table.counted, lastNumber)
  }
  await reader.finish()
}

interface Options {
  onProgress?: Progress
  /** Told where a damaged SQLite file has gone. */
  onSetAside?(path: string): void
  known?: Migrations
}

/**
 * Fills a workspace that has no content or is damaged, in one transaction. The rows go into the tables as they were
 * at the export, and later migrations then run over them. The caller holds the data folder's lock.
 */
export async function importWorkspace(source: Source, path: string, options: Options = {}): Promise<Summary> {
  const { onProgress, onSetAside, known = migrations } = options
  const reader = await readExport(path)
  const { migration, version } = reader.head
  if (!Object.hasOwn(known, migration)) throw new ProblemError('exportNewer', { path, version })
  if (isOnFile(source) && isDamaged(source.file)) {
    await (await readExport(path)).check()
    const aside = setAside(source.file)
    onSetAside?.(aside)
  }
  return withDatabase(source, 'import', async (db, place) => {
    await clear(db, place, known)
    await migrate(db, { known, upTo: migration, inTransaction: true })
    await load(db, reader, await layoutAt(known, migration), onProgress).catch(async (error: unknown) => {
      // A damaged row may be refused long before the checksum that explains it.
      await reader.check()
      throw error
    })
    await migrate(db, { known, inTransaction: true })
    await reindex(db, onProgress)
    return summaryOf(path, place, reader.head)
  })
}
