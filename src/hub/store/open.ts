import { existsSync, rmSync } from 'node:fs'
import type { Change } from '../../protocol/live.ts'
import { replaceFile } from '../../system/replace-file.ts'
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

/** Beside the SQLite file, this names the PostgreSQL database that the last hub used in its place. */
export const elsewhereFile = (file: string): string => `${file}.elsewhere`

/** Whether the SQLite file is the workspace. */
export const isOnFile = ({ file, url }: Pick<Database, 'file' | 'url'>): boolean =>
  !url && !existsSync(elsewhereFile(file))

export async function openDatabase(
  { file, url, onStandBy, onLost }: Database,
  now: () => number,
  onCommit: (changes: Change[]) => void,
): Promise<Store> {
  if (!url) {
    rmSync(elsewhereFile(file), { force: true })
    return openStore(sqliteDialect(file), now, onCommit)
  }
  const { connectPostgres, postgresDialect } = await import('./postgres/index.ts')
  const connection = await connectPostgres(url)
  try {
    replaceFile(elsewhereFile(file), connection.place)
    if (!(await connection.tryLock())) {
      onStandBy()
      await connection.waitForLock()
    }
    const store = await openStore(postgresDialect(connection), now, onCommit)
    await connection.watch(onLost)
    return store
  } catch (error) {
    await connection.end()
    throw error
  }
}
