import { resolve } from 'node:path'
import type { Command } from 'commander'
import type { Cli } from '../cli.ts'
import { table } from '../output.ts'

interface Options {
  repo?: string
  topic?: string
  setup?: string
  keepLocal?: boolean
}

const withSettings = (command: Command) =>
  command
    .option('--repo <dir>', 'the Git folder that its agents work in')
    .option('--topic <text>', 'what it is about')
    .option('--setup <command>', 'a shell command that readies each new worktree')
    .option('--keep-local', 'commit work to its branch, and never push it')

const settingsOf = ({ repo, setup, topic, keepLocal }: Options) => ({
  // The host expands a leading ~; any other relative path is relative to this shell.
  repo: repo && !/^~(\/|$)/.test(repo) ? resolve(repo) : repo,
  setupCommand: setup,
  topic,
  keepLocal,
})

export function addChannelCommands(program: Command, { api, print }: Cli): void {
  const group = program.command('channel').description('create, change and list channels')

  withSettings(group.command('create').description('create a channel').argument('<name>')).action(
    async (name: string, options: Options) => {
      const channel = await api.channels.create({ name, ...settingsOf(options) })
      print(channel, () => `Created #${channel.name}. Next: thorp agent add ${channel.name} --provider claude`)
    },
  )

  withSettings(group.command('set').description("change a channel's settings").argument('<channel>'))
    .option('--no-keep-local', 'push work and open pull requests')
    .action(async (name: string, options: Options) => {
      const channel = await api.channels.update({ channel: name, ...settingsOf(options) })
      print(channel, () => `Changed #${channel.name}.`)
    })

  group
    .command('list')
    .description('list the channels')
    .action(async () => {
      const channels = await api.channels.list()
      const rows = channels.map(({ name, repo, topic }) => [`#${name}`, repo ?? '(no folder)', topic])
      print(channels, () => table(rows) || 'No channels yet. Create one: thorp channel create NAME --repo DIR')
    })
}
