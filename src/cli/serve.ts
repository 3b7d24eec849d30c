import { existsSync, rmSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { confine } from '../demo/confine.ts'
import { createHost } from '../host/index.ts'
import { createRoster } from '../host/roster/roster.ts'
import type { Clock } from '../hub/core/hub.ts'
import { startHub } from '../hub/index.ts'
import { describeProblem } from '../protocol/problem.ts'
import { replaceFile } from '../system/replace-file.ts'
import { buildIn } from './build.ts'
import { createDemoChild, demoLink } from './demo-child.ts'
import type { Address, Home } from './home.ts'
import { lock } from './lock.ts'
import { reachOf, settingsOf } from './settings.ts'
import { createTeamHost } from './team-host.ts'

interface Options {
  home: Home
  /** The folder of the built program, with the keeper and the web app. */
  dist: string
  env: NodeJS.ProcessEnv
  clock?: Clock
  /** Makes this the demo that lies in that folder. */
  demoRoot?: string
  onStandBy?(): void
  onShutDown(): void
}

/** Runs hub and host in one process, joined by direct calls. */
export async function serve({ home, dist, env, clock, demoRoot, onStandBy, onShutDown }: Options) {
  const { port, localHost, ...settings } = settingsOf(env)
  const reach = await reachOf(env)
  const unlock = lock(home)

  const demo = createDemoChild(dist, env)
  const { root: dataDir, privateDir, worktreesDir } = home
  const machine = { dataDir, privateDir, worktreesDir, keeperPath: join(dist, 'keeper.js'), env }
  const roster = createRoster(machine)
  const team = createTeamHost(home, machine, roster)
  const hub = await startHub({
    database: {
      file: home.database,
      url: env.THORP_DATABASE_URL?.trim() || undefined,
      onStandBy() {
        console.error(describeProblem({ code: 'standingBy' }))
        onStandBy?.()
      },
      onLost(error) {
        console.error('This hub has lost its database connection, and is exiting.', error)
        process.exit(1)
      },
    },
    webDir: join(dist, 'web'),
    version: THORP_VERSION,
    // `thorp` is the name of the notices.
    ownerName: (localHost && env.USER !== 'thorp' && env.USER) || 'You',
    hostName: localHost ? hostname() : undefined,
    port,
    // The team's hub may already use the default port on this machine, and nobody needs to know a host's port.
    anyPort: !env.THORP_PORT && existsSync(home.joined),
    reach,
    team,
    settings,
    clock,
    demo: { isHere: demoRoot !== undefined, link: demoRoot ? () => demoLink(home) : demo.link },
    onShutDown,
  })
  const host = await hub
    .connectLocalHost((calls) => {
      const local = createHost(
        { ...machine, stateDir: privateDir, remote: false, version: THORP_VERSION },
        calls,
        roster,
      )
      return demoRoot ? { ...local, commands: confine(local.commands, demoRoot, calls) } : local
    })
    .catch(async (error: unknown) => {
      await hub.close()
      throw error
    })

  async function close(): Promise<void> {
    await hub.close()
    await Promise.all([host?.close(), team.close(), roster.close(), demo.close()])
    unlock()
    rmSync(home.address, { force: true })
  }

  try {
    await team.reload()
    // Commands find Thorp by this file, so it appears last.
    const address: Address = { url: hub.url, pid: process.pid, token: hub.commandToken, builtAt: buildIn(dist).builtAt }
    replaceFile(home.address, JSON.stringify(address))
  } catch (error) {
    await close()
    throw error
  }
  return { url: hub.url, status: hub.status, close }
}
