import { join } from 'node:path'
import { format } from 'node:util'
import { afterEach, beforeEach, vi } from 'vitest'
import { reachOf, settingsOf } from '../../src/cli/settings.ts'
import { startHub } from '../../src/hub/index.ts'
import { controlledClock } from './clock.ts'
import { runInProcess } from './command.ts'
import { databaseSetting } from './on-postgres.ts'
import { bareHome, scratch, writeFiles } from './scratch.ts'
import { scriptedModels } from './scripted-agent.ts'
import { createScriptedHost, NO_REPO, scriptedHost } from './scripted-host.ts'
import { usersOf } from './users.ts'

/** A hub in this process, with a scripted host and a clock that the test can move. `env` has Thorp's settings. */
export async function startScriptedThorp({ env: extra = {}, webDir = undefined } = {}) {
  const database = await databaseSetting()
  const { dir, remove } = scratch()
  const { home, bin, env: bare } = bareHome(dir)
  const data = join(dir, 'data')
  const env = { ...bare, THORP_HOME: data }
  const { port: _, localHost, ...settings } = settingsOf(extra)
  const [clock, models] = [controlledClock(), scriptedModels()]
  const host = createScriptedHost({ dir: join(dir, 'host'), env, models, now: clock.now })
  const machines = []
  let [hub, closed] = []
  const address = () => ({ url: hub.url, token: hub.commandToken })
  const run = (args) => runInProcess(args, { cwd: dir, env })
  const logging = vi.spyOn(console, 'error').mockImplementation((...parts) => {
    thorp.log += `${format(...parts)}\n`
  })

  const thorp = {
    dir,
    home,
    bin,
    databaseFile: join(dir, 'thorp.db'),
    env,
    clock,
    models,
    host,
    address,
    url: '',
    /** All that the hub has logged. */
    log: '',
    noRepo: { path: NO_REPO },
    run,
    ...usersOf({ address, dir, env, run }),

    /** A second person, with a scripted machine of their own that `goesAway()` and `comesBack()`. */
    async addMachine(name) {
      const machine = await scriptedHost(thorp, name, {}, { plays: true })
      machines.push(machine)
      return Object.assign(machine, { models, noRepo: thorp.noRepo })
    },

    /** Starts the hub; after `stop`, on the same data. */
    async start() {
      const { THORP_DATABASE_URL: url } = { ...database, ...extra }
      hub = await startHub({
        database: { file: thorp.databaseFile, url, onStandBy() {}, onLost() {} },
        webDir: webDir ?? dir,
        version: '1',
        ownerName: 'You',
        hostName: localHost ? 'here' : undefined,
        port: 0,
        anyPort: false,
        reach: await reachOf(extra),
        team: { status: () => null, reload: async () => {}, stopRuns: async () => {}, onConfirmations() {} },
        demo: { isHere: false, link: async () => ({ url: 'http://demo.invalid' }) },
        settings,
        clock,
        onShutDown: () => thorp.stop(),
      })
      closed = undefined
      thorp.url = hub.url
      writeFiles(data, { 'private/address.json': JSON.stringify({ ...address(), pid: process.pid }) })
      await hub.connectLocalHost((calls) => {
        host.connect(calls)
        return host
      })
    },

    /** Ends the hub alone. Agents go on, as they do under their keepers. */
    stop() {
      host.disconnect()
      closed ??= hub.close()
      return closed
    },

    restart: () => thorp.stop().then(thorp.start),

    async close() {
      await thorp.stop()
      for (const machine of [host, ...machines]) await machine.close()
      logging.mockRestore()
      remove()
    },
  }
  await thorp.start()
  return thorp
}

/** Gives each test of a file a new scripted Thorp, as the object that this returns. */
export function useHub(options = {}) {
  let current
  beforeEach(async () => {
    current = await startScriptedThorp(options)
  })
  afterEach(({ task }) => {
    if (task.result?.state === 'fail') console.log(current.log)
    return current.close()
  })
  return new Proxy({}, { get: (_, name) => current[name] })
}
