import { createHash } from 'node:crypto'
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { ProblemError } from '../../protocol/problem.ts'
import { replaceFile } from '../../system/replace-file.ts'
import { eventually, isUp, shutDown } from '../background.ts'
import { entryFile } from '../build.ts'
import type { Cli } from '../cli.ts'
import { type Home, homeOf } from '../home.ts'
import { reachOf, settingsOf } from '../settings.ts'
import { launchd, protectedFolderOf } from './launchd.ts'
import type { Manager } from './manager.ts'
import { carriedFrom, scriptOf, withEntry } from './script.ts'
import { systemd } from './systemd.ts'

/** Each data folder has a service of its own. */
function managerFor(root: string): Manager {
  const suffix = root === homeOf({}).root ? '' : `-${createHash('sha256').update(root).digest('hex').slice(0, 8)}`
  if (process.platform === 'linux') return systemd(`thorp${suffix}`, process.env)
  if (process.platform === 'darwin') return launchd(`thorp${suffix}`)
  throw new ProblemError('serviceUnsupported', { platform: process.platform })
}

const scriptIn = (home: Home) => join(home.privateDir, 'service.sh')

/** The service that starts this data folder's Thorp at login. */
export function serviceOf(cli: Cli) {
  const { home } = cli
  const manager = managerFor(home.root)
  const { kind, name, file } = manager
  const script = scriptIn(home)

  async function plan(also: string[]) {
    if (/\p{Cc}/u.test(script)) throw new ProblemError('serviceBadPath', { path: JSON.stringify(home.root) })
    // A bad setting would otherwise show only as a service that keeps failing.
    settingsOf(process.env)
    await reachOf(process.env)
    return { variables: carriedFrom(process.env, home, also), definition: manager.definition(script) }
  }

  async function status() {
    const installed = existsSync(file)
    return { manager: kind, name, file, installed, pid: installed ? await manager.pid() : null }
  }

  async function restart() {
    await shutDown(cli, false)
    await manager.start()
    if (await eventually(() => isUp(cli))) return
    const folder = kind === 'launchd' && [entryFile(), home.root].map(protectedFolderOf).find(Boolean)
    if (folder) throw new ProblemError('folderProtected', { folder, node: process.execPath })
    throw new ProblemError('serviceNotUp', { log: home.log })
  }

  return {
    status,

    /** Has the service run this build from now on, with the variables that it has. */
    async upgrade() {
      replaceFile(script, withEntry(readFileSync(script, 'utf8'), entryFile()))
      await restart()
    },

    async preview(also: string[]) {
      const { variables, definition } = await plan(also)
      return { manager: kind, name, file, definition, script, variables: Object.keys(variables).sort() }
    },

    async install(also: string[]) {
      const { variables, definition } = await plan(also)
      // Nothing is written or stopped for a manager that is not there.
      await manager.check()
      for (const folder of [home.root, dirname(file)]) mkdirSync(folder, { recursive: true })
      mkdirSync(home.privateDir, { recursive: true, mode: 0o700 })
      appendFileSync(home.log, '', { mode: 0o600 })
      replaceFile(script, scriptOf(home, entryFile(), variables))
      replaceFile(file, definition, 0o644)
      await restart()
      return { ...(await status()), script, variables: Object.keys(variables).sort() }
    },

    /** False if there was none. */
    async uninstall() {
      const installed = existsSync(file)
      if (installed) await manager.stop()
      for (const path of [file, script]) rmSync(path, { force: true })
      return installed
    },
  }
}

/** This data folder's service, if that is what the process with this pid is. */
export async function serviceRunning(cli: Cli, pid: number) {
  if (!existsSync(scriptIn(cli.home))) return undefined
  const service = serviceOf(cli)
  return (await service.status()).pid === pid ? service : undefined
}
