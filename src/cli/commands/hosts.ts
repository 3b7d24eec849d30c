import type { Command } from 'commander'
import type { Approvals } from '../../host/approvals/approvals.ts'
import { isNamed } from '../../protocol/names.ts'
import { describeProblem, ProblemError } from '../../protocol/problem.ts'
import { joinedThrough } from '../../protocol/team.ts'
import { normalChannelName } from '../../protocol/text.ts'
import { gather, stopRunsOption } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import type { JoinOptions } from '../join.ts'
import { findChannel, peopleNames } from '../look-up.ts'
import { indent } from '../output.ts'

const approving = () => import('../approve.ts')

interface Grants {
  repo?: string[]
  setup?: string[]
  dev?: string[]
  check?: string[]
  command?: string[]
  trust?: string[]
  summaries?: true
  terminals?: true
}

const SUMMARIES = `The hub is told of your own agent sessions on this machine, for your village there: folder, state, task, last words
and open requests. Only you see them, and their text is not stored. When you open one, its conversation passes through
the hub. To refuse this: thorp host forbid --summaries`

const withGrants = (command: Command, repo: string) =>
  command
    .option(`--repo <${repo}>`, "this machine's clone for a channel; can be repeated", gather)
    .option('--setup <channel>', "that channel's setup command, as it is now", gather)
    .option('--dev <channel>', "that channel's dev command, as it is now", gather)
    .option('--check <channel>', "that channel's check command, as it is now", gather)
    .option('--command <line>', "a setup command or an ACP agent's command", gather)
    .option('--trust <person>', "their mentions run at your agents' own level, without asking you", gather)
    .option('--summaries', 'the hub is told of your own sessions')
    .option('--terminals', 'you can type into them, start them and search past ones through the hub')

export function addHostCommands(program: Command, cli: Cli): void {
  const { api, home, print } = cli

  program
    .command('join')
    .description("connect this machine to a team's hub; your own workspace stays, under --solo")
    .argument('<url>', 'an invitation, or a sign-in link of your own')
    .option('--repo <channel=dir>', "this machine's clone for a channel; can be repeated", gather)
    .option('--name <name>', 'what the team calls this machine')
    .option('--no-summaries', 'tell the hub nothing of your own sessions')
    .option('--terminals', 'let yourself type into your sessions through the hub')
    .action(async (link: string, options: JoinOptions) => {
      const { url, name, hostId } = await (await import('../join.ts')).join(home, link, options)
      const told = options.summaries ? SUMMARIES : 'The hub is told nothing of your own agent sessions.'
      print(
        { url, name, hostId, summaries: options.summaries },
        () => `Joined ${url} as ${name}.\n\n${told}\n\nNext: run "thorp" to connect this machine and open the app.`,
      )
    })

  program
    .command('leave')
    .description("leave the team's hub; its runs here are stopped, with their work saved")
    .action(async () => {
      const { url } = await (await import('../join.ts')).leave(home)
      print({ url }, () => `Left ${url}. Commands now go to your own workspace.`)
    })

  const group = program.command('host').description('list machines, and set what this one allows')

  async function show(approvals: Approvals): Promise<void> {
    const names = approvals.trusted.length > 0 ? await peopleNames(cli) : undefined
    const section = (title: string, lines: string[]) => `${title}\n${indent(lines.join('\n') || '(none)')}`
    print(approvals, () =>
      [
        section(
          'Clones',
          Object.entries(approvals.repos).map(([channel, dir]) => `#${channel}  ${dir}`),
        ),
        section('Commands', approvals.commands),
        section(
          'Trusted people',
          approvals.trusted.map((id) => names?.(id) ?? id),
        ),
        ...(cli.joined
          ? [`Summaries: ${approvals.summaries ? 'on' : 'off'}\nTerminals: ${approvals.terminals ? 'on' : 'off'}`]
          : []),
      ].join('\n'),
    )
  }

  async function lookUp({ setup = [], dev = [], check = [], command = [], trust = [] }: Grants) {
    const channels = await Promise.all(setup.map((name) => findChannel(api, name)))
    const setups = channels.flatMap(({ setupCommand }) => setupCommand ?? [])
    const devs = await Promise.all(dev.map(async (name) => (await findChannel(api, name)).devCommand ?? []))
    const checks = await Promise.all(check.map(async (name) => (await findChannel(api, name)).checkCommand ?? []))
    const everyone = trust.length > 0 ? await api.people.list() : []
    const people = trust.map((name) => {
      const person = everyone.findLast(isNamed(name))
      if (!person) throw new ProblemError('noSuchPerson', { name })
      return person.id
    })
    return { lines: [...setups, ...devs.flat(), ...checks.flat(), ...command.map((line) => line.trim())], people }
  }

  async function apply(change: (before: Approvals) => Partial<Approvals>): Promise<void> {
    const { changeApprovals, reload } = await approving()
    const approvals = changeApprovals(cli, change)
    await reload(cli)
    await show(approvals)
  }

  withGrants(group.command('allow').description('approve something on this machine'), 'channel=dir').action(
    async (grants: Grants) => {
      const clones = await (await approving()).clonesOf(grants.repo ?? [])
      const { lines, people } = await lookUp(grants)
      await apply((before) => ({
        repos: { ...before.repos, ...clones },
        commands: [...before.commands, ...lines],
        trusted: [...before.trusted, ...people],
        summaries: grants.summaries ?? before.summaries,
        terminals: grants.terminals ?? before.terminals,
      }))
    },
  )

  withGrants(group.command('forbid').description('take an approval back'), 'channel').action(async (grants: Grants) => {
    const channels = (grants.repo ?? []).map(normalChannelName)
    const { lines, people } = await lookUp(grants)
    await apply((before) => ({
      repos: Object.fromEntries(Object.entries(before.repos).filter(([channel]) => !channels.includes(channel))),
      commands: before.commands.filter((line) => !lines.includes(line)),
      trusted: before.trusted.filter((id) => !people.includes(id)),
      summaries: before.summaries && !grants.summaries,
      terminals: before.terminals && !grants.terminals,
    }))
  })

  group
    .command('show')
    .description('print what this machine allows')
    .action(async () => show((await approving()).approvalsOf(cli)))

  group
    .command('list')
    .description("list the hub's machines")
    .action(async () => {
      const [hosts, names] = await Promise.all([api.hosts.list(), peopleNames(cli)])
      cli.list(
        hosts,
        {
          machine: ({ id }) => id,
          name: ({ name }) => name,
          owner: ({ ownerId }) => names(ownerId),
          version: ({ version }) => version,
          state: ({ problem, connected }) => (problem ? describeProblem(problem) : connected ? 'connected' : 'offline'),
        },
        'No machine has joined yet.',
      )
    })

  group
    .command('revoke')
    .description('end a machine, with its agents and all that was signed in from it')
    .argument('<machine>')
    .addOption(stopRunsOption())
    .action(async (host: string, options: { stopRuns?: boolean }) => {
      const all = await api.hosts.list()
      await api.hosts.revoke({ host, ...options })
      const also = joinedThrough(all, all.find(isNamed(host))?.id ?? host).map(({ name }) => name)
      const machines = also.length > 0 ? ` So were the machines that joined through it: ${also.join(', ')}.` : ''
      print(
        { host, also },
        () => `${host} was revoked, with the browsers, tokens and invitations made there.${machines}`,
      )
    })
}
