import type { Command } from 'commander'
import { ProblemError } from '../protocol/problem.ts'
import type { Cli } from './cli.ts'
import { ThorpCommand } from './command.ts'
import { addAgentCommands } from './commands/agents.ts'
import { addAutostartCommands } from './commands/autostart.ts'
import { addBackupCommands } from './commands/backup.ts'
import { addChannelCommands } from './commands/channels.ts'
import { addCheckCommand } from './commands/check.ts'
import { addCloseCommand } from './commands/close.ts'
import { addCompareCommands } from './commands/compare.ts'
import { addDemoCommand } from './commands/demo.ts'
import { addDeskCommands } from './commands/desk.ts'
import { addDevCommand } from './commands/dev.ts'
import { addDoctorCommand } from './commands/doctor.ts'
import { addHelpCommands } from './commands/help.ts'
import { addHostCommands } from './commands/hosts.ts'
import { addLifecycleCommands } from './commands/lifecycle.ts'
import { addLimitCommands } from './commands/limits.ts'
import { addMessageCommands } from './commands/messages.ts'
import { addPostCommand } from './commands/post.ts'
import { addPullCommands } from './commands/pulls.ts'
import { addRoomCommands } from './commands/rooms.ts'
import { addRunCommands } from './commands/runs.ts'
import { addScheduleCommands } from './commands/schedules.ts'
import { addSearchCommand } from './commands/search.ts'
import { addSessionCommands } from './commands/sessions.ts'
import { addSocialCommands } from './commands/social.ts'
import { addSpaceCommands } from './commands/spaces.ts'
import { addStorageCommands } from './commands/storage.ts'
import { addTakeoverCommands } from './commands/takeover.ts'
import { addTaskCommands } from './commands/tasks.ts'
import { addTeamCommands } from './commands/team.ts'
import { addUsageCommands } from './commands/usage.ts'

export const GLOBAL_OPTIONS = {
  '--json': 'print one JSON value',
  '--solo': 'use your own workspace, not a team’s hub',
}

const GROUPS = {
  'Thorp itself:': [addLifecycleCommands, addDoctorCommand, addDemoCommand, addAutostartCommands, addBackupCommands],
  'Channels:': [
    addChannelCommands,
    addAgentCommands,
    addPostCommand,
    addMessageCommands,
    addSocialCommands,
    addScheduleCommands,
    addRoomCommands,
    addSearchCommand,
  ],
  'Tasks and runs:': [
    addTaskCommands,
    addCompareCommands,
    addCloseCommand,
    addTakeoverCommands,
    addCheckCommand,
    addDevCommand,
    addRunCommands,
    addLimitCommands,
    addPullCommands,
    addUsageCommands,
    addStorageCommands,
  ],
  'The desk:': [addDeskCommands],
  'Sessions:': [addSessionCommands, addSpaceCommands],
  'Teams:': [addTeamCommands, addHostCommands],
  'Help:': [addHelpCommands],
}

const FIRST_STEPS = `
First steps:
  thorp                      # starts Thorp and opens the app
  thorp channel create web --repo ~/code/web
  thorp agent add web --provider claude
  thorp post web "@claude raise the retry limit to 5" --wait`

/** The tree of all commands. */
export function createProgram(cli: Cli): Command {
  const program = new ThorpCommand('thorp')
    .description('Mention a coding agent in a channel, get a pull request back.')
    .addHelpText('after', FIRST_STEPS)
    // A short flag would also take a text such as "-Very slow".
    .version(THORP_VERSION, '--version', 'print the version')
    .hook('preAction', () => {
      if (process.env.THORP_SESSION) throw new ProblemError('insideSession')
    })
  for (const [flag, description] of Object.entries(GLOBAL_OPTIONS)) program.option(flag, description)
  for (const [heading, members] of Object.entries(GROUPS))
    for (const add of members) add(program.commandsGroup(heading), cli)
  return program
}
