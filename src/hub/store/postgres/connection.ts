import pg from 'pg'
import { ProblemError } from '../../../protocol/problem.ts'

/** "thorp" in ASCII. Advisory locks are per database. */
const HUB_LOCK = 0x74686f7270
const CONNECT_MS = 10_000
const PROBE_AFTER_MS = 5000
/** The server ends a statement before this, so a longer silence means that it is gone. */
const SILENCE_MS = 60_000

/** The server gives up on a silent machine after 20 seconds, which frees its lock. */
const SETTINGS = Object.entries({
  tcp_keepalives_idle: 8,
  tcp_keepalives_interval: 3,
  tcp_keepalives_count: 4,
  tcp_user_timeout: 20_000,
  statement_timeout: 0,
  lock_timeout: 0,
  idle_session_timeout: 0,
  idle_in_transaction_session_timeout: 0,
  extra_float_digits: 1,
  jit: 'off',
})

/** An `@` after the host means that an unescaped password has spilled into the parts that errors quote. */
const URL_SHAPE = /^postgres(ql)?:\/\/[^/?#]*([/?][^@#]*)?$/

function clientFor(url: string): pg.Client {
  if (!URL_SHAPE.test(url)) throw new ProblemError('databaseUrl')
  try {
    const client = new pg.Client({
      connectionString: url,
      fallback_application_name: 'thorp',
      connectionTimeoutMillis: CONNECT_MS,
      keepAlive: true,
      keepAliveInitialDelayMillis: PROBE_AFTER_MS,
    })
    for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) client.setTypeParser(type, Number)
    return client
  } catch (error) {
    // A certificate's file is read here. Any other error may quote the URL.
    throw new ProblemError('databaseUrl', undefined, error instanceof Error && 'path' in error ? error.message : '')
  }
}

function refusalOf(error: NodeJS.ErrnoException, place: string): ProblemError {
  const detail = error.message || error.code
  if (error.code === '3D000') return new ProblemError('databaseMissing', { place })
  const isRefusal =
    error instanceof pg.DatabaseError ? /^(28|42501)/.test(error.code ?? '') : /^SASL/.test(detail ?? '')
  return new ProblemError(isRefusal ? 'databaseRefused' : 'databaseUnreachable', { place }, detail)
}

/** One connection that never reconnects, since the hub's lock and its temporary table end with it. */
export async function connectPostgres(url: string) {
  const client = clientFor(url)
  const place = `${client.host}:${client.port}/${client.database}`
  let onLost: ((error: ProblemError) => void) | undefined
  let lost: ProblemError | undefined

  function lose(detail: string): ProblemError {
    if (lost) return lost
    lost = new ProblemError('databaseLost', { place }, detail)
    onLost?.(lost)
    return lost
  }
  client.on('error', (error) => lose(error.message))

  async function query(text: string, values: unknown[] = []) {
    const watchdog = onLost && setTimeout(lose, SILENCE_MS, 'The server does not answer.')
    try {
      return await client.query(text, values)
    } catch (error) {
      // A connection is known to have ended a moment after its query has failed.
      throw error instanceof pg.DatabaseError && !error.code?.startsWith('57P') ? error : lose((error as Error).message)
    } finally {
      clearTimeout(watchdog)
    }
  }

  function end(): Promise<void> {
    onLost = undefined
    return client.end()
  }

  try {
    await client.connect()
  } catch (error) {
    await end()
    throw refusalOf(error as Error, place)
  }
  await query(SETTINGS.map(([name, value]) => `set ${name} = ${value}`).join(';'))
  const [facts] = (
    await query(`select current_setting('server_encoding') as encoding,
      has_schema_privilege(current_schema(), 'create') as "mayCreate"`)
  ).rows
  if (facts.encoding !== 'UTF8' || !facts.mayCreate) {
    await end()
    throw new ProblemError(facts.mayCreate ? 'databaseEncoding' : 'databaseRights', { place })
  }

  return {
    /** Where the database is, without its password. */
    place,
    query,
    end,
    tryLock: async (): Promise<boolean> =>
      (await query('select pg_try_advisory_lock($1) as got', [HUB_LOCK])).rows[0].got,
    waitForLock: () => query('select pg_advisory_lock($1)', [HUB_LOCK]),

    /** From now on no statement may take long, and a loss is reported. */
    async watch(callback: (error: ProblemError) => void): Promise<void> {
      await query(`set statement_timeout = ${SILENCE_MS - 10_000}`)
      onLost = callback
    },
  }
}

export type Connection = Awaited<ReturnType<typeof connectPostgres>>
