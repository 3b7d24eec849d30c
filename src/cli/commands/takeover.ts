import { type Command, Option } from 'commander'
import type { Adoption } from '../../protocol/takeover.ts'
import { oneLine } from '../../protocol/text.ts'
import { agrees, canAsk } from '../ask.ts'
import type { Cli } from '../cli.ts'
import { channelNames } from '../look-up.ts'
import { indent, lines, printError, shortPath, some } from '../output.ts'
import { enter } from './sessions.ts'
import { describeChange, taskJson } from './tasks.ts'

interface TakeOptions {
  shell?: boolean
  editor?: boolean
  agent?: string
  detach?: boolean
}

interface AdoptOptions {
  agent?: string
  title?: string
  dryRun?: boolean
  yes?: boolean
}

const listed = (items: string[], total: number) =>
  indent(lines(...items, total > items.length && `and ${total - items.length} more`))

function describeAdoption({ folder, baseBranch, commits, commitCount, files, fileCount }: Adoption): string {
  if (commitCount + fileCount === 0)
    return `${shortPath(folder)} has no work beyond ${baseBranch}, so only the conversation is copied.`
  const subjects = commits.map(
    ({ id, subject, pushed }) => `${id.slice(0, 7)} ${oneLine(subject, 72)}${pushed ? '' : ' (not pushed)'}`,
  )
  const names = files.map((path) => oneLine(path, 200))
  return lines(
    `The task gets a copy of the conversation, and of this work in ${shortPath(folder)}:`,
    commitCount > 0 && `${some(commitCount, 'commit')} beyond ${baseBranch}\n${listed(subjects, commitCount)}`,
    fileCount > 0 && `${some(fileCount, 'file')} not committed\n${listed(names, fileCount)}`,
  )
}

export function addTakeoverCommands(program: Command, cli: Cli): void {
  const { api, print } = cli

  program
    .command('take')
    .description("go on with a task in its agent's terminal; mentions wait meanwhile")
    .argument('<task>')
    .option('--shell', "open a plain shell in the task's folder instead")
    .addOption(new Option('--editor', "print the task's folder instead, to open in an editor").conflicts('shell'))
    .option('--agent <handle>', 'which of your agents on the task; default: the last')
    .option('--detach', 'do not join the session')
    .action(async (id: string, { shell, editor, agent, detach }: TakeOptions) => {
      const tool = shell ? 'shell' : editor ? 'editor' : 'terminal'
      const { folder, session } = await api.tasks.take({ id, with: tool, agent })
      if (session) return enter(cli, session, detach)
      print({ folder }, () => folder)
      printError(`Mentions wait until you run "thorp hand-back ${id}".`)
    })

  program
    .command('hand-back')
    .description('give back a task that you took over; your work is saved, and its agents go on')
    .argument('<task>')
    .action(async (id: string) => {
      const [task, names] = await Promise.all([api.tasks.handBack({ id }), channelNames(cli)])
      print(taskJson(task, names(task.channelId)), () => describeChange(task))
    })

  program
    .command('adopt')
    .description(
      'make a task of a session; its work and conversation are copied, and nothing is pushed until you publish',
    )
    .argument('<session>')
    .argument('<channel>')
    .option('--agent <handle>', 'which of your agents in the channel goes on with it')
    .option('--title <text>', 'default: made from the change')
    .option('--dry-run', 'only show what would be copied')
    .option('--yes', 'do not ask first')
    .action(async (session: string, channel: string, { agent, title, dryRun, yes }: AdoptOptions) => {
      const adoption = await api.tasks.adoption({ session, channel, agent })
      if (dryRun) return print(adoption, () => describeAdoption(adoption))
      if (!cli.json()) print(adoption, () => describeAdoption(adoption))
      const asks = !yes && !cli.json() && canAsk()
      if (asks && !(await agrees('Make the task?'))) {
        process.exitCode = 1
        return
      }
      // Somebody who was asked has agreed to this very work.
      const state = asks ? adoption.state : undefined
      const [task, names] = await Promise.all([
        api.tasks.adopt({ session, channel, agent, title, state }),
        channelNames(cli),
      ])
      const made = `Made ${task.id} in #${names(task.channelId)}. Its thread is ${task.threadId}.`
      print({ ...taskJson(task, names(task.channelId)), adoption }, () => lines(made, describeChange(task)))
    })
}
