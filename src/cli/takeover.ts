import { ProblemError } from '../protocol/problem.ts'
import { readJsonFile, unlessUnreadable } from '../system/json-file.ts'
import { variablesOf } from '../system/processes.ts'
import { ensureRunning, eventually } from './background.ts'
import { buildIn, isNewer } from './build.ts'
import type { Cli } from './cli.ts'
import { connect } from './connect.ts'
import type { Address } from './home.ts'
import { printError } from './output.ts'
import { reachOf, settingsOf } from './settings.ts'

const readAddress = ({ home }: Cli) => unlessUnreadable(() => readJsonFile<Address>(home.address, 'url', 'token'))

/** The Thorp that runs on this data, if it is of an older build than this command. */
export async function findOlder(cli: Cli): Promise<Address | undefined> {
  const address = readAddress(cli)
  const status =
    address &&
    (await connect(address)
      .system.status()
      .catch(() => undefined))
  if (!status) return undefined
  return isNewer(buildIn(cli.dist), { version: status.version, builtAt: address.builtAt }) ? address : undefined
}

/** Stops that exact Thorp, and not one that another command has started in its place. Its agents keep working. */
export async function stopOlder(cli: Cli, older: Address): Promise<void> {
  // It gives no answer if it is stopping already.
  await connect(older)
    .system.down({ all: false })
    .catch(() => {})
  if (!(await eventually(() => readAddress(cli)?.pid !== older.pid))) throw new ProblemError('stillRunning')
}

/** This shell may lack the database, address and keys that the running Thorp has, so its successor inherits those. */
async function takeOver(cli: Cli, older: Address): Promise<void> {
  const { serviceRunning } = await import('./autostart/service.ts')
  const service = await serviceRunning(cli, older.pid)
  if (service) return service.upgrade()
  const env = variablesOf(older.pid) ?? process.env
  // Checks the settings first, so that nothing is stopped for a successor that could not start.
  settingsOf(env)
  await reachOf(env)
  await stopOlder(cli, older)
  await ensureRunning(cli, env)
}

/** Returns when this build, or a newer one, is running. */
export async function ensureCurrent(cli: Cli): Promise<void> {
  const older = await findOlder(cli)
  if (!older) return ensureRunning(cli)
  await takeOver(cli, older)
  printError('This build has taken over from an older Thorp that was running.')
}
