import { existsSync, readFileSync } from 'node:fs'
import { Kysely, sql } from 'kysely'
import { ProblemError } from '../../protocol/problem.ts'
import { type AnyDb, engineOf } from '../store/engine.ts'
import { type Database, elsewhereFile } from '../store/open.ts'
import { sqliteDialect } from '../store/sqlite.ts'

export type Source = Pick<Database, 'file' | 'url'>

/** Told how many of a step's rows are done. */
export type Progress = (step: 'rows' | 'search', done: number, total: number) => void

async function open({ file, url }: Source, purpose: 'export' | 'import'): Promise<{ db: AnyDb; place: string }> {
  if (!url) {
    // Without the hub's THORP_DATABASE_URL, this would back up a SQLite file that is no longer the workspace.
    if (existsSync(elsewhereFile(file)))
      throw new ProblemError('databaseElsewhere', { place: readFileSync(elsewhereFile(file), 'utf8') })
    if (purpose === 'export' && !existsSync(file)) throw new ProblemError('nothingToExport', { place: file })
    return { db: new Kysely({ dialect: sqliteDialect(file, { reads: purpose === 'export' }) }), place: file }
  }
  const { connectPostgres, postgresDialect } = await import('../store/postgres/index.ts')
  const connection = await connectPostgres(url)
  const { place } = connection
  if (purpose === 'import' && !(await connection.tryLock())) {
    await connection.end()
    throw new ProblemError('importHubRunning', { place })
  }
  return { db: new Kysely({ dialect: postgresDialect(connection) }), place }
}

/**
 * Works in one transaction, on a connection of its own.
 * It is begun by hand, since Kysely's migrator cannot work inside one of Kysely's own.
 */
export async function withDatabase<Result>(
  source: Source,
  purpose: 'export' | 'import',
  work: (db: AnyDb, place: string) => Promise<Result>,
): Promise<Result> {
  const { db, place } = await open(source, purpose)
  try {
    await sql.raw(purpose === 'export' ? engineOf(db).beginSnapshot : 'begin').execute(db)
    const result = await work(db, place)
    await sql`commit`.execute(db)
    return result
  } catch (error) {
    // A lost connection or a full disk has ended the transaction already.
    await sql`rollback`.execute(db).catch(() => {})
    throw error
  } finally {
    await db.destroy()
  }
}
