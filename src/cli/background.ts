import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { errorOf, type Problem, ProblemError } from '../protocol/problem.ts'
import { entryFile } from './build.ts'
import type { Cli } from './cli.ts'
import { withAbsolutePaths } from './settings.ts'

const POLL_MS = 20
const PATIENCE_MS = 30_000

/** What `thorp serve` tells the command that started it. */
export type StartReport = { problem?: Problem }

export const isUp = ({ api }: Cli): Promise<boolean> => api.system.status().then(Boolean, () => false)

/** False if the condition never came true. */
export async function eventually(condition: () => boolean | Promise<boolean>): Promise<boolean> {
  for (let waited = 0; waited < PATIENCE_MS; waited += POLL_MS) {
    if (await condition()) return true
    await sleep(POLL_MS)
  }
  return false
}

/** Starts Thorp in the background unless it is running, and returns when it is ready. */
export async function ensureRunning(cli: Cli, env = process.env): Promise<void> {
  if (await isUp(cli)) return
  const { root, log: logFile } = cli.home
  mkdirSync(root, { recursive: true })
  const log = openSync(logFile, 'a', 0o600)
  const child = spawn(process.execPath, [entryFile(), 'serve'], {
    cwd: root,
    env: { ...withAbsolutePaths(env), THORP_HOME: root },
    detached: true,
    stdio: ['ignore', log, log, 'ipc'],
  })
  closeSync(log)
  const failed: StartReport = { problem: { code: 'startFailed', params: { log: logFile } } }
  const { problem }: StartReport = await Promise.race([
    once(child, 'message').then(([report]) => report),
    once(child, 'close').then(() => failed),
  ])
  if (child.connected) child.disconnect()
  child.unref()
  // Another command may have been starting it at the same moment.
  if (!problem || (problem.code === 'alreadyRunning' && (await eventually(() => isUp(cli))))) return
  throw errorOf(problem)
}

/** Stops Thorp and returns when its data is free. False if it was not running. */
export async function shutDown(cli: Cli, all: boolean): Promise<boolean> {
  if (!(await isUp(cli))) {
    // Sessions outlive Thorp, so stopping them all may take a Thorp to do it.
    if (!all || !existsSync(cli.home.lock)) return false
    await ensureRunning(cli)
  }
  await cli.api.system.down({ all })
  if (await eventually(() => !existsSync(cli.home.address))) return true
  throw new ProblemError('stillRunning')
}
