import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { promisify } from 'node:util'
import pg from 'pg'
import { freePort, scratch, withoutRoot } from './scratch.ts'

const programs = process.env.THORP_TEST_POSTGRES
const NOT_FOUND = 'PostgreSQL was not found: set THORP_TEST_POSTGRES to the folder of its programs'

/** Why tests that need PostgreSQL are skipped, or ''. In CI they are never skipped, and fail instead. */
export const postgresMissing = programs || process.env.CI === 'true' ? '' : NOT_FOUND

const PASSWORD = 'made-up-password'

/** One statement, on a connection of its own. */
async function queryAt(url, text, values = []) {
  const client = new pg.Client(url)
  await client.connect()
  return (await client.query(text, values).finally(() => client.end())).rows
}

/** A real PostgreSQL on loopback. Its databases sort text by language, as an operator's usually do. */
export async function startPostgres() {
  if (!programs) throw new Error(NOT_FOUND)
  const { dir, remove } = scratch()
  const [data, passwordFile] = [join(dir, 'data'), join(dir, 'password')]
  writeFileSync(passwordFile, PASSWORD)
  const options = { cwd: dir, env: { PATH: '/usr/bin:/bin' }, ...withoutRoot(dir, passwordFile) }
  const flags = '--no-sync -U admin -A scram-sha-256 -E UTF8 --locale=C --locale-provider=icu --icu-locale=en'
  await promisify(execFile)(join(programs, 'initdb'), [data, '--pwfile', passwordFile, ...flags.split(' ')], options)

  const port = await freePort()
  const settings = ['-D', data, '-h', '127.0.0.1', '-p', `${port}`, '-k', '', '-F']
  const server = spawn(join(programs, 'postgres'), settings, { ...options, stdio: ['ignore', 'ignore', 'pipe'] })
  const exited = once(server, 'exit')
  let log = ''
  server.stderr.on('data', (text) => (log += text))
  const urlOf = (user, database) => `postgres://${user}:${PASSWORD}@127.0.0.1:${port}/${database}`
  const admin = (text, values?) => queryAt(urlOf('admin', 'postgres'), text, values)
  while (!(await admin('select 1').catch(() => null))) {
    if (server.exitCode !== null) throw new Error(`PostgreSQL did not start:\n${log}`)
    await setTimeout(50)
  }
  await admin(`create user thorp password '${PASSWORD}'`)

  let databases = 0
  return {
    password: PASSWORD,
    admin,
    /** The URL of an empty database, for a user with no special rights. */
    async createDatabase(clauses = 'owner thorp') {
      const name = `thorp${++databases}`
      await admin(`create database ${name} ${clauses}`)
      return urlOf('thorp', name)
    },
    async close() {
      server.kill('SIGQUIT')
      await exited
      remove()
    },
  }
}
