import type { Change } from '../../protocol/live.ts'
import { sqliteDialect } from './sqlite.ts'
import { openStore, type Store } from './store.ts'

export interface Database {
  /** The SQLite file, used unless there is a `url`. */
  file: string
  /** Of a PostgreSQL database. */
  url?: string
  /** Another hub has the database, and this one waits to take over. */
  onStandBy(): void
  /** This hub no longer has the database, and must end at once. */
  onLost(error: unknown): void
}

export const openDatabase = (
  database: Database,
  now: () => number,
  onCommit: (changes: Change[]) => void,
): Promise<Store> => openStore(sqliteDialect(database.file), now, onCommit)
