// With THORP_TEST_DATABASE=postgres, every Thorp that a test starts keeps its workspace in PostgreSQL.
import { execFileSync } from 'node:child_process'
import { hash } from 'node:crypto'
import { join } from 'node:path'
import { afterAll, vi } from 'vitest'
import { createApi } from '../../src/protocol/client.ts'
import { startPostgres } from './postgres.ts'

let server
afterAll(async () => (await server)?.close())

function addPerson(thorp, name) {
  const [id, token] = [`person_${name}`, `token-of-${name}`]
  const statements = `insert into people values ('${id}', '${name}', 'member', null, ${Date.now()});
    insert into devices values ('device_${name}', '${id}', 'browser', '', null, '${hash('sha256', token)}', 0, 0)`
  execFileSync(join(process.env.THORP_TEST_POSTGRES, 'psql'), ['-X', '-c', statements, thorp.env.THORP_DATABASE_URL])
  const api = createApi(async (path, body) => {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
    const response = await fetch(thorp.address().url + path, { method: 'POST', headers, body })
    return { ok: response.ok, body: await response.text() }
  })
  return { id, token, api }
}

vi.mock('./thorp.ts', async (original) => {
  const support = await original()
  async function startThorp({ env = {}, ...options } = {}) {
    server ??= startPostgres()
    const THORP_DATABASE_URL = await (await server).createDatabase()
    const thorp = await support.startThorp({ ...options, env: { THORP_DATABASE_URL, ...env } })
    return Object.assign(thorp, { addPerson: (name) => addPerson(thorp, name) })
  }
  return { ...support, startThorp }
})
