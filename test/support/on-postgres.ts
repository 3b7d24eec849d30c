// With THORP_TEST_DATABASE=postgres, every Thorp that a test starts keeps its workspace in PostgreSQL.
import { afterAll, vi } from 'vitest'
import { startPostgres } from './postgres.ts'

let server
afterAll(async () => (await server)?.close())

vi.mock('./thorp.ts', async (original) => {
  const support = await original()
  async function startThorp({ env = {}, ...options } = {}) {
    server ??= startPostgres()
    const THORP_DATABASE_URL = await (await server).createDatabase()
    return support.startThorp({ ...options, env: { THORP_DATABASE_URL, ...env } })
  }
  return { ...support, startThorp }
})
