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
import type { Engine } from './engine.ts'
import { fromStored, toStored } from './nul.ts'
import { pace } from './pace.ts'
import { sqliteWords } from './sqlite-words.ts'

/** Queries with `in (…)` come in many lengths, so the cache of prepared statements has a bound. */
const CACHED_STATEMENTS = 300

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

/** SQLite answers at once, so without this no series of queries, however long, would let anything else run. */
async function paceQueries(connection: DatabaseConnection): Promise<void> {
  const execute = connection.executeQuery.bind(connection)
  connection.executeQuery = async (query: CompiledQuery) => {
    await pace()
    return execute(query)
  }
}

export function sqliteDialect(file: string): Dialect {
  // Another program, such as a backup, may hold the file for a moment.
  const database = new DatabaseSync(file, { timeout: 5000 })
  database.exec(
    'pragma journal_mode = wal; pragma synchronous = normal; pragma foreign_keys = on; pragma temp_store = memory',
  )
  const statements = new Map<string, SqliteStatement>()

  function prepare(text: string): SqliteStatement {
    const cached = statements.get(text)
    if (cached) return cached
    const prepared = database.prepare(text)
    const statement: SqliteStatement = {
      reader: prepared.columns().length > 0,
      all: (values) => prepared.all(...values.map(toStored)).map(fromStored),
      // On a full disk SQLite rolls back by itself, and the failure of a second rollback would hide that cause.
      run: (values) =>
        text === 'rollback' && !database.isTransaction
          ? { changes: 0, lastInsertRowid: 0 }
          : prepared.run(...values.map(toStored)),
      *iterate(values) {
        for (const row of prepared.iterate(...values.map(toStored))) yield fromStored(row)
      },
    }
    if (statements.size >= CACHED_STATEMENTS) statements.clear()
    statements.set(text, statement)
    return statement
  }

  const dialect = new SqliteDialect({
    database: { prepare, close: () => database.close() },
    onCreateConnection: paceQueries,
  })
  return Object.assign(dialect, { createAdapter: () => new AtomicAdapter() })
}
