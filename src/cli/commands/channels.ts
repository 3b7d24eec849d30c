import type { Command } from 'commander'
import type { Channel } from '../../protocol/model.ts'
import { commaList, count, dollars, folderOf, once, orNone, stopRunsOption } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { needsSetting } from '../command.ts'
import { findChannel, peopleNames } from '../look-up.ts'
import { joinSome, lines, shortPath } from '../output.ts'
import { acceptProposal, describeProposal } from '../proposal.ts'
import { table } from '../table.ts'

interface Options {
  repo?: string
  topic?: string
  setup?: string
  dev?: string
  check?: string
  checkTries?: number
  checkMinutes?: number
  proposed?: boolean
  trust?: boolean
  allowHosts?: string[]
  readFolders?: string[]
  base?: string
  branchName?: string
  draft?: boolean
  autoUpdate?: boolean
  keepLocal?: boolean
  private?: boolean
  owner?: string
  room?: boolean
  wakeLimit?: number
  turnLimit?: number | 'none'
  budget?: number | 'none'
  stopRuns?: boolean
}

const countOrZero = (text: string) => (text.normalize('NFKC').trim() === '0' ? 0 : count(text))

const withSettings = (command: Command) =>
  command
    .option('--repo <dir>', 'the Git folder that its agents work in', once('a channel has one repository'))
    .option('--topic <text>', 'what it is about')
    .option('--setup <command>', 'a shell command that prepares each new worktree')
    .option('--proposed', 'take the setup command, the check and the ignored files that Thorp proposes')
    .option('--trust', "load the repository's own hooks, MCP servers and settings")
    .option('--check <command>', 'a shell command that Thorp runs on each finished change')
    .option('--check-tries <n>', 'how often a failed check goes back to the agent (default: 2)', countOrZero)
    .option('--check-minutes <n>', "the check's time limit (default: 15)", count)
    .option('--dev <command>', "a shell command that starts a task's app on $PORT")
    .option('--allow-hosts <hosts>', "hosts that its agents' sandbox reaches, with commas between", commaList)
    .option('--read-folders <dirs>', 'folders that commands in the sandbox may read, separated by commas', commaList)
    .option('--base <branch>', 'the branch that its tasks start from and are merged into')
    .option('--branch-name <pattern>', 'for new branches (default: {agent}/{title})')
    .option('--draft', 'open pull requests as drafts')
    .option('--auto-update', 'after a merge, bring its other tasks up to date and check them again')
    .option('--keep-local', 'commit work to its branch, and never push it')
    .option('--private', 'only its members see it')
    .option('--wake-limit <n>', "how many agents one agent's post can wake (default: 3)", count)
    .option('--turn-limit <n|none>', "agent turns with no person's message before a pause (default: 20)", orNone(count))
    .option('--budget <usd|none>', 'a room stops when it has spent this', orNone(dollars))

const settingsOf = ({
  repo,
  setup,
  dev,
  check,
  proposed,
  trust,
  allowHosts,
  readFolders,
  turnLimit,
  budget,
  ...rest
}: Options) => ({
  repo: repo && folderOf(repo),
  setupCommand: setup,
  devCommand: dev,
  checkCommand: check,
  allowedHosts: allowHosts,
  readFolders: readFolders?.map(folderOf),
  turnLimit: turnLimit === 'none' ? null : turnLimit,
  budgetUsd: budget === 'none' ? null : budget,
  ...rest,
})

const traitsOf = (channel: Channel) =>
  joinSome(', ', [
    channel.room && 'room',
    channel.halt && 'stopped',
    channel.private && 'private',
    channel.keepLocal && 'keeps work local',
    channel.draft && 'opens drafts',
    channel.autoUpdate && 'updates tasks after a merge',
    channel.archived && 'archived',
  ])

async function describe(cli: Cli, channel: Channel): Promise<string> {
  const [agents, names] = await Promise.all([cli.api.agents.list({ channel: channel.id }), peopleNames(cli)])
  const facts = {
    Channel: joinSome(', ', [`#${channel.name}`, traitsOf(channel)]),
    Topic: channel.topic,
    Folder: channel.repo && shortPath(channel.repo),
    Setup: channel.setupCommand,
    ...(channel.base && { Base: channel.base }),
    ...(channel.branchName && { 'Branch names': channel.branchName }),
    ...(channel.checkCommand && {
      Check: `${channel.checkCommand} (tries: ${channel.checkTries}, minutes: ${channel.checkMinutes})`,
    }),
    ...(channel.devCommand && { Dev: channel.devCommand }),
    ...(channel.allowedHosts.length > 0 && { 'Allowed hosts': channel.allowedHosts.join(', ') }),
    ...(channel.readFolders.length > 0 && { 'Read folders': channel.readFolders.map(shortPath).join(', ') }),
    Owner: names(channel.ownerId),
    Members: joinSome(', ', channel.memberIds.map(names)),
    ...(channel.lockedOutIds.length > 0 && { 'Locked out': joinSome(', ', channel.lockedOutIds.map(names)) }),
    Agents: agents.map(({ handle }) => `@${handle}`).join(', '),
    'Wake limit': channel.wakeLimit,
    'Turn limit': channel.turnLimit,
    ...(channel.room && { Budget: channel.budgetUsd && `$${channel.budgetUsd}` }),
  }
  return table(Object.entries(facts).map(([name, value]) => [name, String(value || 'none')]))
}

export function addChannelCommands(program: Command, cli: Cli): void {
  const { api, print } = cli
  const approve = async (channel: string, { setup, ...typed }: Options) =>
    cli.joined && (await import('../approve.ts')).approveTyped(cli, { ...typed, channel, command: setup })
  /**
   * Applies the parts of Thorp's proposal that the options accept. If they name a folder, returns a description of the
   * remaining parts.
   */
  async function settle(before: Channel, options: Options): Promise<{ channel: Channel; open: string[] }> {
    const accepts = options.proposed || options.trust !== undefined
    const commands = accepts ? await acceptProposal(cli, before, options) : undefined
    if (commands && cli.joined) await (await import('../approve.ts')).readFirst(cli, Object.values(commands))
    if (commands) await approve(before.name, commands)
    const channel = commands ? await api.channels.update({ channel: before.id, ...settingsOf(commands) }) : before
    const open = options.repo && !cli.json() ? await describeProposal(cli, channel) : ''
    return { channel, open: open ? ['', open] : [] }
  }
  const group = program.command('channel').description('create, change and list channels')

  withSettings(
    group
      .command('create')
      .description('create a channel')
      .argument('<name>', 'letters, digits, dots, hyphens and underscores'),
  )
    .option('--room', 'a project room, where agents wake each other')
    .action(async (name: string, options: Options) => {
      await approve(name, options)
      const { channel, open } = await settle(await api.channels.create({ name, ...settingsOf(options) }), options)
      print(channel, () =>
        lines(
          channel.repo
            ? `Created #${channel.name}. Next: thorp agent add ${channel.name} --provider claude`
            : `Created #${channel.name}. For agents to work there: thorp channel set ${channel.name} --repo DIR`,
          ...open,
        ),
      )
    })

  withSettings(group.command('set').description("change a channel's settings").argument('<channel>'))
    .hook('preAction', needsSetting)
    .option('--no-draft', 'open pull requests ready for review')
    .option('--no-auto-update', 'leave its other tasks as they are after a merge')
    .option('--no-keep-local', 'push work and open pull requests')
    .option('--no-trust', 'withdraw the trust that you gave in Thorp')
    .option('--no-private', 'everyone can see it')
    .option('--owner <person>', 'hand it over to this member')
    .addOption(stopRunsOption())
    .action(async (name: string, options: Options) => {
      await approve(name, options)
      const { channel, open } = await settle(
        await api.channels.update({ channel: name, ...settingsOf(options) }),
        options,
      )
      print(channel, () => lines(`Changed #${channel.name}.`, ...open))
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
    .description('make a person a member, or let one back in; your own name joins a public channel')
    .arguments('<channel> <person>')
    .action(async (name: string, person: string) => {
      const channel = await api.channels.addMember({ channel: name, person })
      print(channel, () => `${person} is a member of #${channel.name}.`)
    })

  group
    .command('remove-member')
    .description('take a person and their agents out')
    .arguments('<channel> <person>')
    .addOption(stopRunsOption())
    .action(async (channel: string, person: string, options: Pick<Options, 'stopRuns'>) => {
      await api.channels.removeMember({ channel, person, ...options })
      print({ channel, person }, () => `${person} is no longer a member.`)
    })

  group
    .command('show')
    .description("print a channel's settings")
    .argument('<channel>')
    .action(async (name: string) => {
      const channel = await findChannel(api, name)
      const text = await describe(cli, channel)
      print(channel, () => text)
    })

  group
    .command('list')
    .description('list the channels')
    .action(async () =>
      cli.list(
        await api.channels.list(),
        {
          channel: ({ name }) => `#${name}`,
          folder: ({ repo }) => (repo ? shortPath(repo) : '(none)'),
          notes: traitsOf,
          topic: ({ topic }) => topic,
        },
        'No channels yet. Create one: thorp channel create NAME --repo DIR',
      ),
    )
}
