import { DatabaseSync } from '@photostructure/sqlite'
import { type Dialect, SqliteAdapter, SqliteDialect, type SqliteStatement } from 'kysely'

/** Queries with `in (…)` come in many lengths, so the cache of prepared statements has a bound. */
const CACHED_STATEMENTS = 300

/** Makes each migration all or nothing, which kysely does not assume of SQLite. */
class AtomicAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl() {
    return true
  }
}

export function sqliteDialect(file: string): Dialect {
  // Another program, such as a backup, may hold the file for a moment.
  const database = new DatabaseSync(file, { timeout: 5000 })
  database.exec(
    'pragma journal_mode = wal; pragma synchronous = normal; pragma foreign_keys = on; pragma temp_store = memory',
  )
  const statements = new Map<string, SqliteStatement>()

  function prepare(sql: string): SqliteStatement {
    const cached = statements.get(sql)
    if (cached) return cached
    const prepared = database.prepare(sql)
    const statement: SqliteStatement = {
      reader: prepared.columns().length > 0,
      all: (values) => prepared.all(...values),
      run: (values) => prepared.run(...values),
      iterate: (values) => prepared.iterate(...values),
    }
    if (statements.size >= CACHED_STATEMENTS) statements.clear()
    statements.set(sql, statement)
    return statement
  }

  const dialect = new SqliteDialect({ database: { prepare, close: () => database.close() } })
  return Object.assign(dialect, { createAdapter: () => new AtomicAdapter() })
}
