import { randomBytes } from 'node:crypto'
import { type Dialect, Kysely } from 'kysely'
import type { Change } from '../../protocol/live.ts'
import { migrate } from './migrations/index.ts'
import type { Tables } from './schema.ts'

export type Db = Kysely<Tables>

export interface Tx {
  db: Db
  /** The timestamp for everything in this transaction. */
  now: number
  /** Tells clients, once the transaction has committed. */
  emit(change: Change): void
  /** Starts what follows from the transaction, once it has committed. */
  afterCommit(start: () => void): void
}

export interface Store {
  /** For reads. Inside `write`, use the transaction's own, or the read waits for it forever. */
  db: Db
  write<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result>
  close(): Promise<void>
}

export async function openStore(
  dialect: Dialect,
  now: () => number,
  onCommit: (changes: Change[]) => void,
): Promise<Store> {
  const db = new Kysely<Tables>({ dialect })
  await migrate(db)
  await db.schema
    .createTable('remoteExcerpts')
    .temporary()
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('data', 'text', (column) => column.notNull())
    .execute()
  let closed = false
  return {
    db,
    async write(work) {
      if (closed) throw new Error('Thorp is shutting down')
      const changes: Change[] = []
      const starts: (() => void)[] = []
      const later: Pick<Tx, 'emit' | 'afterCommit'> = {
        emit: (change) => changes.push(change),
        afterCommit: (start) => starts.push(start),
      }
      const result = await db.transaction().execute((db) => work({ db, now: now(), ...later }))
      if (changes.length > 0) onCommit(changes)
      for (const start of starts) start()
      return result
    },
    async close() {
      closed = true
      // Taking the connection waits for the transactions that are under way.
      await db.connection().execute(async () => {})
      await db.destroy()
    },
  }
}

/** An id that says what it is and is safe in a URL or a command line, such as `run_4f9a1c07be22d3`. */
export const newId = (prefix: string): string => `${prefix}_${randomBytes(7).toString('hex')}`

export const flag = (value: boolean | undefined): 0 | 1 => (value ? 1 : 0)
