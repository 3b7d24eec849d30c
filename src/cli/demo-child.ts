import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { places } from '../demo/places.ts'
import { errorOf, type Problem } from '../protocol/problem.ts'
import { connect } from './connect.ts'
import { type Home, homeOf } from './home.ts'

/** What `thorp demo` tells the Thorp that started it. */
export type DemoReport = { home: string } | { problem: Problem }

export const demoLink = (home: Home): Promise<{ url: string }> =>
  connect(home).auth.link({ path: `/channels/${places[0].name}` })

/** The one demo that a running Thorp offers. It ends by itself when its channel to this process closes. */
export function createDemoChild(dist: string, env: NodeJS.ProcessEnv) {
  let running: { child: ChildProcess; home: Promise<Home>; ended: Promise<unknown> } | undefined

  function start() {
    // In a group of its own, it can still clean up when this process's whole group is killed.
    const child = spawn(process.execPath, [join(dist, 'thorp.js'), 'demo', '--print'], {
      cwd: '/',
      env,
      detached: true,
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    })
    const ended = once(child, 'exit')
      .catch(() => {})
      .then(() => (running = undefined))
    const reported = new Promise<DemoReport>((resolve) => child.once('message', resolve))
    const home = Promise.race([reported, ended]).then((report = { problem: { code: 'demoFailed' } }) => {
      if ('home' in report) return homeOf({ THORP_HOME: report.home })
      throw errorOf(report.problem)
    })
    return { child, home, ended }
  }

  return {
    async link(): Promise<{ url: string }> {
      running ??= start()
      return demoLink(await running.home)
    },
    async close(): Promise<void> {
      running?.child.kill()
      await running?.ended
    },
  }
}
