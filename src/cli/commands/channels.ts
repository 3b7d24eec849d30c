import type { Command } from 'commander'
import { count, dollars, folderOf, orNone, stopRunsOption } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { table } from '../output.ts'

interface Options {
  repo?: string
  topic?: string
  setup?: string
  keepLocal?: boolean
  private?: boolean
  room?: boolean
  wakeLimit?: number
  turnLimit?: number | 'none'
  budget?: number | 'none'
  stopRuns?: boolean
}

const withSettings = (command: Command) =>
  command
    .option('--repo <dir>', 'the Git folder that its agents work in')
    .option('--topic <text>', 'what it is about')
    .option('--setup <command>', 'a shell command that readies each new worktree')
    .option('--keep-local', 'commit work to its branch, and never push it')
    .option('--private', 'only its members see it')
    .option('--wake-limit <n>', "how many agents one agent's post can wake (default: 3)", count)
    .option('--turn-limit <n|none>', "agent turns with no person's message before a pause (default: 20)", orNone(count))
    .option('--budget <usd|none>', 'a room stops when it has spent this', orNone(dollars))

const settingsOf = ({ repo, setup, turnLimit, budget, ...rest }: Options) => ({
  repo: repo && folderOf(repo),
  setupCommand: setup,
  turnLimit: turnLimit === 'none' ? null : turnLimit,
  budgetUsd: budget === 'none' ? null : budget,
  ...rest,
})

export function addChannelCommands(program: Command, cli: Cli): void {
  const { api, print } = cli
  const approve = async (channel: string, { repo, setup }: Options) =>
    cli.joined && (await import('../approve.ts')).approveTyped(cli, { channel, repo, command: setup })
  const group = program.command('channel').description('create, change and list channels')

  withSettings(group.command('create').description('create a channel').argument('<name>'))
    .option('--room', 'a project room, where agents wake each other')
    .action(async (name: string, options: Options) => {
      await approve(name, options)
      const channel = await api.channels.create({ name, ...settingsOf(options) })
      print(channel, () => `Created #${channel.name}. Next: thorp agent add ${channel.name} --provider claude`)
    })

  withSettings(group.command('set').description("change a channel's settings").argument('<channel>'))
    .option('--no-keep-local', 'push work and open pull requests')
    .option('--no-private', 'everyone can see it')
    .addOption(stopRunsOption())
    .action(async (name: string, options: Options) => {
      await approve(name, options)
      const channel = await api.channels.update({ channel: name, ...settingsOf(options) })
      print(channel, () => `Changed #${channel.name}.`)
    })

  group
    .command('archive')
    .description('close a channel; its messages stay readable')
    .argument('<channel>')
    .addOption(stopRunsOption())
    .action(async (name: string, options: Pick<Options, 'stopRuns'>) => {
      const channel = await api.channels.update({ channel: name, archived: true, ...options })
      print(channel, () => `Archived #${channel.name}.`)
    })

  group
    .command('unarchive')
    .description('open an archived channel again')
    .argument('<channel>')
    .action(async (name: string) => {
      const channel = await api.channels.update({ channel: name, archived: false })
      print(channel, () => `#${channel.name} is open again.`)
    })

  group
    .command('add-member')
    .description('make a person a member')
    .arguments('<channel> <name>')
    .action(async (name: string, person: string) => {
      const channel = await api.channels.addMember({ channel: name, person })
      print(channel, () => `${person} is a member of #${channel.name}.`)
    })

  group
    .command('remove-member')
    .description('take a person, and their agents, out of a channel')
    .arguments('<channel> <name>')
    .addOption(stopRunsOption())
    .action(async (channel: string, person: string, options: Pick<Options, 'stopRuns'>) => {
      await api.channels.removeMember({ channel, person, ...options })
      print({ channel, person }, () => `${person} is no longer a member.`)
    })

  group
    .command('list')
    .description('list the channels')
    .action(async () => {
      const channels = await api.channels.list()
      const rows = channels.map(({ name, repo, topic, ...channel }) => [
        `#${name}`,
        repo ?? '(no folder)',
        [
          channel.room && 'room',
          channel.halt && 'stopped',
          channel.private && 'private',
          channel.archived && 'archived',
        ]
          .filter(Boolean)
          .join(', '),
        topic,
      ])
      print(channels, () => table(rows) || 'No channels yet. Create one: thorp channel create NAME --repo DIR')
    })
}
