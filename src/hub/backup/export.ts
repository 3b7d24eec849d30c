import { DEFAULT_MIGRATION_TABLE } from 'kysely'
import { ProblemError } from '../../protocol/problem.ts'
import { type AnyDb, engineOf } from '../store/engine.ts'
import { type Migrations, migrations } from '../store/migrations/index.ts'
import { FORMAT, type Header, type Summary, summaryOf, totalOf, writeExport } from './format.ts'
import { layoutAt } from './layout.ts'
import { batchesOf, countRows } from './rows.ts'
import { type Progress, type Source, withDatabase } from './source.ts'

/** Quotes from personal sessions are never exported. Their table was named `quotes` in the first release. */
const NEVER_EXPORTED = ['excerpts', 'quotes']

async function lastMigration(db: AnyDb): Promise<string | undefined> {
  const tables = await db.introspection.getTables({ withInternalKyselyTables: true })
  if (!tables.some(({ name }) => name === DEFAULT_MIGRATION_TABLE)) return undefined
  const applied = await db.selectFrom(DEFAULT_MIGRATION_TABLE).select('name').execute()
  return applied
    .map(({ name }) => String(name))
    .sort()
    .at(-1)
}

const toJson = (value: unknown) => (value instanceof Uint8Array ? Buffer.from(value).toString('base64') : value)

interface Options {
  /** Of this Thorp. */
  version: string
  onProgress?: Progress
  known?: Migrations
}

/** Writes a consistent snapshot of the workspace. It only reads, so a hub, even an older one, can run meanwhile. */
export function exportWorkspace(source: Source, path: string, options: Options): Promise<Summary> {
  const { version, onProgress, known = migrations } = options
  return withDatabase(source, 'export', async (db, place) => {
    const migration = await lastMigration(db)
    if (!migration) throw new ProblemError('nothingToExport', { place })
    if (!Object.hasOwn(known, migration)) throw new ProblemError('newerData')
    const tables = (await layoutAt(known, migration)).filter(({ name }) => !NEVER_EXPORTED.includes(name))

    const head: Header = { format: FORMAT, version, migration, createdAt: Date.now(), tables: [] }
    for (const { name, columns, counted } of tables) {
      const lastNumber = counted ? await engineOf(db).lastNumber(db, name, counted) : 0
      head.tables.push({ name, columns, rows: await countRows(db, name), lastNumber })
    }
    async function* batches() {
      let done = 0
      for (const table of tables) {
        for await (const rows of batchesOf(db, table)) {
          yield rows.map((row) => table.columns.map((column) => toJson(row[column])))
          done += rows.length
          onProgress?.('rows', done, totalOf(head))
        }
      }
    }
    await writeExport(path, head, batches())
    return summaryOf(path, place, head)
  })
}
