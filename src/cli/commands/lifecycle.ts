import type { Command } from 'commander'
import { describeProblem, ProblemError, toProblem } from '../../protocol/problem.ts'
import type { TeamStatus } from '../../protocol/team.ts'
import type { StartReport } from '../background.ts'
import type { Cli } from '../cli.ts'
import { printError } from '../output.ts'
import { removeOldCopies } from '../program-copy.ts'

const takeover = () => import('../takeover.ts')

/** A machine with no browser is no failure, as the link is printed too. */
export async function openInBrowser(url: string): Promise<void> {
  const { default: launch } = await import('open')
  const browser = await launch(url).catch(() => undefined)
  browser?.on('error', () => {})
}

async function open(cli: Cli, path: string, printOnly: boolean): Promise<void> {
  await (await takeover()).ensureCurrent(cli)
  const link = await cli.api.auth.link({ path })
  // Another kind of link from a team's hub could start any program that is set to open it.
  if (!/^https?:\/\/[\w[]/.test(link.url)) throw new ProblemError('hubLinkRefused')
  if (printOnly) return cli.print(link, () => link.url)
  await openInBrowser(link.url)
  const { origin } = new URL(link.url)
  cli.print(link, () => `Thorp is running at ${origin}\nIf no browser opened, this link signs in once:\n${link.url}`)
}

async function serveInForeground(cli: Cli): Promise<void> {
  const report = (message: StartReport) =>
    new Promise((sent) => (process.send && process.connected ? process.send(message, sent) : sent(null)))
  const { serve } = await import('../serve.ts')
  let onShutDown = () => {}
  const stopped = new Promise<void>((resolve) => (onShutDown = resolve))

  // One failed background job must not take every run's supervision down with it.
  process.on('unhandledRejection', (error) => console.error(new Date().toISOString(), error))

  const onStandBy = () => void report({ problem: { code: 'standingBy' } })
  const options = { home: cli.home, dist: cli.dist, env: process.env, onStandBy, onShutDown }
  async function serveInstead(error: unknown) {
    if (toProblem(error).code !== 'alreadyRunning') throw error
    const { findOlder, stopOlder } = await takeover()
    const older = await findOlder(cli)
    if (!older) throw error
    await stopOlder(cli, older)
    return serve(options)
  }
  const thorp = await serve(options)
    .catch(serveInstead)
    .catch(async (error: unknown) => {
      await report({ problem: toProblem(error) })
      throw error
    })
  // Until here a signal simply ends the process, as it should a hub that stands by.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, onShutDown)
  const status = thorp.status()
  cli.print(status, () => runningLine(status))
  await report({})
  removeOldCopies(cli.dist, cli.home).catch(console.error)
  await stopped
  await thorp.close()
  process.exit()
}

function teamLine(team: TeamStatus | null): string {
  if (!team) return ''
  return `\n${team.problem ? describeProblem(team.problem) : `${team.connected ? 'Connected' : 'Connecting'} to the hub at ${team.url}.`}`
}

const runningLine = ({ url, team }: { url: string; team: TeamStatus | null }) =>
  `Thorp is running at ${url}. "thorp open" signs you in.${teamLine(team)}`

export function addLifecycleCommands(program: Command, cli: Cli): void {
  program
    .command('open')
    .description('open the app, starting Thorp if needed; "thorp" alone does the same')
    .argument('[path]', 'a page, such as /desk or /channels/NAME', '/')
    .option('--print', 'print its one-time sign-in link instead')
    .action((path: string, options: { print?: boolean }) => open(cli, path, options.print === true))

  program
    .command('up')
    .description('start Thorp in the background, and open nothing')
    .action(async () => {
      await (await takeover()).ensureCurrent(cli)
      const status = await cli.api.system.status()
      cli.print(status, () => runningLine(status))
    })

  program
    .command('serve')
    .description('run Thorp in the foreground')
    .action(() => serveInForeground(cli))

  program
    .command('status')
    .description('say whether Thorp is up and ready; exit 1 if not')
    .action(async () => {
      const status = await cli.api.system.status()
      cli.print(
        status,
        () => `Thorp ${status.version} is running at ${status.url} (pid ${status.pid}).${teamLine(status.team)}`,
      )
      if (!cli.json() && (await (await takeover()).findOlder(cli)))
        printError(describeProblem({ code: 'olderRunning' }))
    })

  program
    .command('down')
    .description('stop Thorp; agents keep working, and it catches up at its next start')
    .option('--all', 'stop the agents too, with their work saved')
    .action(async (options: { all?: boolean }) => {
      const stopped = await (await import('../background.ts')).shutDown(cli, options.all === true)
      cli.print({ stopped }, () => (stopped ? 'Thorp has stopped.' : 'Thorp was not running.'))
    })
}
