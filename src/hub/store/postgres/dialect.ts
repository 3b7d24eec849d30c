import { type Dialect, PostgresAdapter, PostgresDialect, type PostgresPool, type PostgresPoolClient, sql } from 'kysely'
import type { Engine } from '../engine.ts'
import { fromStored, toStored } from '../nul.ts'
import { Compiler } from './compiler.ts'
import type { Connection } from './connection.ts'
import { postgresWords } from './words.ts'

const sequenceOf = (table: string, column: string) => sql`pg_get_serial_sequence(quote_ident(${table}), ${column})`

const engine: Engine = {
  words: postgresWords,
  beginSnapshot: 'begin isolation level repeatable read, read only',
  async lastNumber(db, table, column) {
    const query = sql<{ last: number | null }>`select pg_sequence_last_value(${sequenceOf(table, column)}) as last`
    return (await query.execute(db)).rows[0]?.last ?? 0
  },
  async setLastNumber(db, table, column, last) {
    await sql`select setval(${sequenceOf(table, column)}, ${last})`.execute(db)
  },
}

/** Whoever migrates holds the hub's lock already. */
class Adapter extends PostgresAdapter {
  readonly engine = engine
  override async acquireMigrationLock() {}
  override async releaseMigrationLock() {}
}

/** Lends the one connection to one user at a time, in the order in which they asked. */
function inTurns(connection: Connection): PostgresPool {
  let free = Promise.resolve()
  async function query(text: string, values: readonly unknown[]) {
    const result = await connection.query(text, values.map(toStored))
    result.rows.forEach(fromStored)
    return result
  }
  return {
    async connect() {
      const earlier = free
      let release = () => {}
      free = new Promise((resolve) => (release = resolve))
      await earlier
      return { query, release } as unknown as PostgresPoolClient
    },
    end: connection.end,
  }
}

export const postgresDialect = (connection: Connection): Dialect =>
  Object.assign(new PostgresDialect({ pool: inTurns(connection) }), {
    createAdapter: () => new Adapter(),
    createQueryCompiler: () => new Compiler(),
  })
