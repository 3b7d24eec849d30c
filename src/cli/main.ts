import { join } from 'node:path'
import { Command, CommanderError } from 'commander'
import { describeProblem, ProblemError, toProblem } from '../protocol/problem.ts'
import type { Cli } from './cli.ts'
import { addAgentCommands } from './commands/agents.ts'
import { addAutostartCommands } from './commands/autostart.ts'
import { addBackupCommands } from './commands/backup.ts'
import { addChannelCommands } from './commands/channels.ts'
import { addDemoCommand } from './commands/demo.ts'
import { addDeskCommands } from './commands/desk.ts'
import { addDoctorCommand } from './commands/doctor.ts'
import { addHostCommands } from './commands/hosts.ts'
import { addMessageCommands } from './commands/messages.ts'
import { addPullCommands } from './commands/pulls.ts'
import { addRoomCommands } from './commands/rooms.ts'
import { addRunCommands } from './commands/runs.ts'
import { addSearchCommand } from './commands/search.ts'
import { addServiceCommands, open } from './commands/service.ts'
import { addSessionCommands } from './commands/sessions.ts'
import { addSpaceCommands } from './commands/spaces.ts'
import { addStorageCommands } from './commands/storage.ts'
import { addTeamCommands } from './commands/team.ts'
import { addUsageCommands } from './commands/usage.ts'
import { connect } from './connect.ts'
import { homeOf, joinedOf } from './home.ts'
import { joinedApi } from './joined-api.ts'
import { inert, printError } from './output.ts'

const FAILURE = 1
const WRONG_CALL = 2

const program = new Command('thorp')
  .description(
    'Mention a coding agent in a channel, get a pull request back.\nWith no command, starts Thorp and opens it.',
  )
  .version(THORP_VERSION)
  .option('--json', 'print one JSON value')
  .option('--solo', 'on a machine that has joined a hub: use your own workspace')
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Add --help to see how it is called.')
  .exitOverride()
  .hook('preAction', async (_, command) => {
    if (process.env.THORP_SESSION) throw new ProblemError('insideSession')
    if (command.name() !== 'serve') return
    const [{ cacheCode }, { entryFile }] = await Promise.all([import('./code-cache.ts'), import('./background.ts')])
    cacheCode(entryFile(), join(home.privateDir, 'code'))
  })

const home = homeOf(process.env)
// Commands take hold of the API before their arguments are parsed.
const joined = process.argv.find((word) => word === '--solo' || word === '--') === '--solo' ? undefined : joinedOf(home)
const cli: Cli = {
  home,
  joined,
  hub: joined ?? home,
  api: joined ? joinedApi(home, joined) : connect(home),
  json: () => program.opts().json === true,
  print: (value, text) => void process.stdout.write(`${inert(cli.json() ? JSON.stringify(value) : text())}\n`),
}

const groups = {
  'Thorp itself:': [addServiceCommands, addDoctorCommand, addDemoCommand, addAutostartCommands, addBackupCommands],
  'Channels:': [addChannelCommands, addAgentCommands, addMessageCommands, addRoomCommands, addSearchCommand],
  'Runs:': [addRunCommands, addPullCommands, addUsageCommands, addStorageCommands],
  'Sessions:': [addSessionCommands, addSpaceCommands],
  'The desk:': [addDeskCommands],
  'Teams:': [addTeamCommands, addHostCommands],
}
for (const [heading, members] of Object.entries(groups))
  for (const add of members) add(program.commandsGroup(heading), cli)

// Set last, since the commands above would inherit it.
program
  .commandsGroup('Thorp itself:')
  .helpCommand(true)
  .allowExcessArguments()
  .action(() =>
    program.args[0] ? program.error(`error: unknown command '${program.args[0]}'`) : open(cli, '/', false),
  )

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : FAILURE))

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_CALL
    return
  }
  const problem = toProblem(error)
  printError(`thorp: ${describeProblem(problem)}${problem.code === 'confirmStop' ? ' (--stop-runs)' : ''}`)
  process.exitCode = problem.code === 'invalidInput' || problem.code === 'emptyMessage' ? WRONG_CALL : FAILURE
})
