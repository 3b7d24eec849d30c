import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { furnish } from '../demo/machine.ts'
import { seed } from '../demo/seed.ts'
import { toProblem } from '../protocol/problem.ts'
import { entryFile } from './build.ts'
import { connect } from './connect.ts'
import { type DemoReport, demoLink } from './demo-child.ts'
import { homeOf } from './home.ts'
import { serve } from './serve.ts'

/** Runs a Thorp of its own in a temporary folder, until it is told to stop or the Thorp that started it is gone. */
export async function runDemo(onReady: (link: { url: string }) => Promise<void>): Promise<void> {
  let stop = () => {}
  const stopped = new Promise<null>((resolve) => (stop = () => resolve(null)))
  // These stay, so that a second Ctrl+C does not cut the clean-up short.
  for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect']) process.on(event, stop)
  if (process.send && !process.connected) return
  const report = (message: DemoReport) => process.send?.(message, () => {})

  const root = realpathSync(mkdtempSync(join(tmpdir(), 'thorp-demo-')))
  // However this process ends: a keeper ends its agent, and itself, when its folder goes.
  process.once('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }))
  try {
    const dist = dirname(entryFile())
    const env = await furnish(root, dist, process.env)
    const home = homeOf(env)
    const api = connect(home)
    const thorp = await serve({ home, dist, env, demoRoot: root, onShutDown: stop })
    try {
      if ((await Promise.race([seed(api, root), stopped])) === null) return
      report({ home: home.root })
      await onReady(await demoLink(home))
      await stopped
    } finally {
      await api.system.down({ all: true })
      await thorp.close()
    }
  } catch (error) {
    report({ problem: toProblem(error) })
    throw error
  }
}
