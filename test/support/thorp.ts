import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { execa } from 'execa'
import { homeOf } from '../../src/cli/home.ts'
import { modelHome } from './models.ts'
import { databaseSetting } from './on-postgres.ts'
import { usersOf } from './users.ts'

export const BUILT = process.env.THORP_TEST_ENTRY ?? fileURLToPath(new URL('../../dist/thorp.js', import.meta.url))

/**
 * The built Thorp in a home of its own, with the real CLIs against scripted models.
 * `before` can change that home or the environment ahead of the start. With a `clock`, the server runs in this process.
 */
export async function startThorp({
  env: extra = {},
  entry = BUILT,
  before = (_machine) => {},
  clock = undefined,
} = {}) {
  const { dir, home, bin, env: base, models, close } = await modelHome()
  const data = extra.THORP_HOME ?? join(dir, 'data')
  const env = { ...base, THORP_HOME: data, THORP_PORT: '0', ...(await databaseSetting()), ...extra }
  await before({ dir, home, bin, env })

  const address = () => JSON.parse(readFileSync(join(data, 'private/address.json'), 'utf8'))
  let child

  const thorp = {
    dir,
    home,
    bin,
    data,
    databaseFile: join(data, 'private/thorp.db'),
    env,
    models,
    address,
    /** The build that commands and the next start use. */
    entry,
    url: '',
    /** All that the server has written to stderr. */
    log: '',

    ...usersOf({ address, dir, env, run: (args) => thorp.run(args) }),

    /** Runs the command and gives its result, whatever its exit code. */
    run: (args, options = {}) =>
      execa(process.execPath, [thorp.entry, ...args], {
        cwd: dir,
        reject: false,
        ...options,
        extendEnv: false,
        env: { ...env, ...options.env },
      }),

    /** Starts the server; after `kill`, on the same port and data. */
    async start() {
      if (clock) {
        globalThis.THORP_VERSION = 'test'
        const { serve } = await import('../../src/cli/serve.ts')
        const served = await serve({
          home: homeOf(env),
          dist: dirname(entry),
          env,
          clock,
          onShutDown: () => served.close(),
        })
        thorp.url = served.url
        return
      }
      child = spawn(process.execPath, [thorp.entry, 'serve', '--json'], {
        env,
        cwd: dir,
        stdio: ['ignore', 'pipe', 'pipe'],
      })
      child.stderr.on('data', (chunk) => (thorp.log += chunk))
      const failed = once(child, 'exit').then(() => Promise.reject(new Error(`Thorp did not start: ${thorp.log}`)))
      const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), failed])
      thorp.url = JSON.parse(line).url
      env.THORP_PORT = new URL(thorp.url).port
    },

    async kill(signal = 'SIGKILL') {
      if (!child || child.exitCode !== null || child.signalCode !== null) return
      child.kill(signal)
      await once(child, 'exit')
    },

    async close() {
      await thorp.run(['down', '--all'])
      await thorp.kill()
      close()
    },
  }
  await thorp.start()
  return thorp
}
