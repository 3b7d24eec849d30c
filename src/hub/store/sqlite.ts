import { rmSync } from 'node:fs'
import { DatabaseSync } from '@photostructure/sqlite'
import {
  type CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  SqliteAdapter,
  SqliteDialect,
  type SqliteStatement,
  sql,
} from 'kysely'
import { ProblemError } from '../../protocol/problem.ts'
import { isEmptied, tellsOfDamage } from './damage.ts'
import type { Engine } from './engine.ts'
import { fromStored, toStored } from './nul.ts'
import { pace } from './pace.ts'
import { sqliteWords } from './sqlite-words.ts'

/** Queries with `in (…)` come in many lengths, so the cache of prepared statements has a bound. */
const CACHED_STATEMENTS = 300
/** Commits do not wait for the disk, so a power cut can lose this much time's worth of them. */
const CHECKPOINT_MS = 1000

const engine: Engine = {
  words: sqliteWords,
  beginSnapshot: 'begin',
  async lastNumber(db, table) {
    const { rows } = await sql<{ seq: number }>`select seq from sqlite_sequence where name = ${table}`.execute(db)
    return rows[0]?.seq ?? 0
  },
  async setLastNumber(db, table, _column, last) {
    await sql`delete from sqlite_sequence where name = ${table}`.execute(db)
    await sql`insert into sqlite_sequence values (${table}, cast(${last} as integer))`.execute(db)
  },
}

/** Makes each migration all or nothing, which kysely does not assume of SQLite. */
class AtomicAdapter extends SqliteAdapter {
  readonly engine = engine
  override get supportsTransactionalDdl() {
    return true
  }
}

/** SQLite's calls are synchronous, so without this a long series of queries would block the event loop. */
async function paceQueries(connection: DatabaseConnection): Promise<void> {
  const execute = connection.executeQuery.bind(connection)
  connection.executeQuery = async (query: CompiledQuery) => {
    await pace()
    return execute(query)
  }
}

function connect(file: string) {
  if (isEmptied(file)) throw new ProblemError('databaseDamaged', { file })
  // Another program, such as a backup, may hold the file for a moment.
  const database = new DatabaseSync(file, { timeout: 5000 })
  try {
    database.exec(
      'pragma journal_mode = wal; pragma synchronous = normal; pragma foreign_keys = on; pragma temp_store = memory',
    )
    return database
  } catch (error) {
    database.close()
    // On a full disk, the file that was just made would be left to look like a damaged one.
    if (isEmptied(file)) rmSync(file)
    throw error
  }
}

/** A connection that only `reads` leaves checkpoints to the writing one, which it could otherwise block. */
export function sqliteDialect(file: string, { reads = false } = {}): Dialect {
  function guarded<Result>(call: () => Result): Result {
    try {
      return call()
    } catch (error) {
      throw tellsOfDamage(error) ? new ProblemError('databaseDamaged', { file }, (error as Error).message) : error
    }
  }
  const database = guarded(() => connect(file))
  const statements = new Map<string, SqliteStatement>()
  let due: NodeJS.Timeout | undefined

  /** Flushes the log and moves it into the file. */
  function checkpoint(mode: 'passive' | 'truncate'): void {
    try {
      if (!reads) database.exec(`pragma wal_checkpoint(${mode})`)
    } catch {
      // As on a full disk. The log keeps everything, and the next checkpoint tries again.
    }
  }

  function checkpointSoon(): void {
    due ??= setTimeout(() => {
      due = undefined
      if (database.isTransaction) checkpointSoon()
      else checkpoint('passive')
    }, CHECKPOINT_MS).unref()
  }

  function prepare(text: string): SqliteStatement {
    const cached = statements.get(text)
    if (cached) return cached
    const prepared = guarded(() => database.prepare(text))
    const statement: SqliteStatement = {
      reader: prepared.columns().length > 0,
      all: (values) => guarded(() => prepared.all(...values.map(toStored))).map(fromStored),
      run(values) {
        // On a full disk SQLite rolls back by itself, and the failure of a second rollback would hide that cause.
        if (text === 'rollback' && !database.isTransaction) return { changes: 0, lastInsertRowid: 0 }
        checkpointSoon()
        return guarded(() => prepared.run(...values.map(toStored)))
      },
      *iterate(values) {
        for (const row of prepared.iterate(...values.map(toStored))) yield fromStored(row)
      },
    }
    if (statements.size >= CACHED_STATEMENTS) statements.clear()
    statements.set(text, statement)
    return statement
  }

  /** The driver leaves its statements open, so SQLite never gets to the checkpoint that ends a connection. */
  function close(): void {
    clearTimeout(due)
    checkpoint('truncate')
    database.close()
  }

  const dialect = new SqliteDialect({ database: { prepare, close }, onCreateConnection: paceQueries })
  return Object.assign(dialect, { createAdapter: () => new AtomicAdapter() })
}
