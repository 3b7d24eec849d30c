// With THORP_TEST_DATABASE=postgres, every Thorp that a test starts keeps its workspace in PostgreSQL.
import { startPostgres } from './postgres.ts'

let server

/** The setting that gives a Thorp a new database, if it is to have one. */
export async function databaseSetting() {
  if (process.env.THORP_TEST_DATABASE !== 'postgres') return {}
  server ??= startPostgres()
  return { THORP_DATABASE_URL: await (await server).createDatabase() }
}

export async function closeDatabases() {
  await (await server)?.close()
  server = undefined
}
