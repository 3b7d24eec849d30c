import { type Command, InvalidArgumentError } from 'commander'
import type { Approvals } from '../../host/approvals/approvals.ts'
import { isNamed } from '../../protocol/names.ts'
import { describeProblem, ProblemError } from '../../protocol/problem.ts'
import { joinedThrough, type Power, powers } from '../../protocol/team.ts'
import { normalChannelName, normalName } from '../../protocol/text.ts'
import { commaList, gather, stopRunsOption } from '../arguments.ts'
import { agrees, canAsk } from '../ask.ts'
import type { Cli } from '../cli.ts'
import type { JoinOptions } from '../join.ts'
import { findChannel, peopleNames } from '../look-up.ts'
import { indent, lines as joinLines, printError } from '../output.ts'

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
  host?: string[]
  folder?: string[]
  base?: string[]
  trustHub?: Power[]
}

const SUMMARIES = `The hub is told of your own agent sessions on this machine, for your village there: folder, state, task, last words
and open requests. Only you see them, and their text is not stored. When you open one, its conversation passes through
the hub. To refuse this: thorp host forbid --summaries`

const POWERS: Record<Power, string> = {
  answers: 'approvals that leave the sandbox, and answers to your own sessions',
  runs: 'the level run, ACP agents, and more hosts and folders for the sandbox',
  setup: 'your own skills, memory, hooks, plugins and MCP servers',
  merges: 'merges, held pushes, and pushes to branches that Thorp did not make here',
}

const TRUST_HUB = [
  '--trust-hub <powers>',
  `all, or some of ${powers.join(', ')}: no confirmation on this machine`,
] as const

function powersIn(text: string, before: Power[] = []): Power[] {
  const words = commaList(text).map(normalName)
  if (words.length === 0 || words.some((word) => word !== 'all' && !Object.hasOwn(POWERS, word)))
    throw new InvalidArgumentError(`Choose from all, ${powers.join(', ')}.`)
  return powers.filter((power) => before.includes(power) || words.includes(power) || words.includes('all'))
}

const powerLines = (some: Power[]) => some.map((power) => `${power.padEnd(9)}${POWERS[power]}`)

const RISK = 'whoever controls the hub can act as you on this machine'

function describeTrust(trusted: Power[]): string {
  const kept = powers.filter((power) => !trusted.includes(power))
  return joinLines(
    trusted.length === 0 && 'The hub can make this machine do only what stays inside the sandbox.',
    trusted.length > 0 && `You trust the hub with ${trusted.join(', ')}, so ${RISK}.`,
    kept.length > 0 && `You confirm these here, with "thorp desk":\n${indent(powerLines(kept).join('\n'))}`,
  )
}

/** Somebody who joins in a terminal is offered the choice. */
async function offerTrust(cli: Cli, joined: Cli['joined']): Promise<Power[]> {
  printError(`${describeTrust([])}\n\nTo approve from a phone instead, trust the hub with all of these. Then ${RISK}.`)
  if (!(await agrees('Trust the hub with all of these?'))) return []
  const { changeApprovals, reload } = await approving()
  changeApprovals({ home: cli.home, joined }, () => ({ trustedWith: [...powers] }))
  await reload(cli)
  return [...powers]
}

const withGrants = (command: Command, repo: string) =>
  command
    .option(`--repo <${repo}>`, "this machine's clone for a channel; can be repeated", gather)
    .option('--setup <channel>', "that channel's setup command, as it is now", gather)
    .option('--dev <channel>', "that channel's dev command, as it is now", gather)
    .option('--check <channel>', "that channel's check command, as it is now", gather)
    .option('--command <line>', "a setup command or an ACP agent's command", gather)
    .option('--trust <person>', "their mentions run at your agents' own level, without asking you", gather)
    .option('--host <name>', 'a host that the sandbox may reach', gather)
    .option('--folder <dir>', 'a folder of an approved clone that the sandbox may read', gather)
    .option(...TRUST_HUB, powersIn)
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
    .option(...TRUST_HUB, powersIn)
    .action(async (link: string, options: JoinOptions) => {
      const joined = await (await import('../join.ts')).join(home, link, options)
      const { url, name, hostId } = joined
      const isOffered = !options.trustHub && !cli.json() && canAsk()
      const trustedWith = isOffered ? await offerTrust(cli, joined) : (options.trustHub ?? [])
      const trust = joinLines(
        !(isOffered && trustedWith.length === 0) && describeTrust(trustedWith),
        options.terminals && `With --terminals, ${RISK}.`,
        trustedWith.length === 0
          ? 'To trust the hub with more, as for a phone: thorp host allow --trust-hub answers,merges'
          : 'To take that back: thorp host forbid --trust-hub all',
      )
      const told = options.summaries ? SUMMARIES : 'The hub is told nothing of your own agent sessions.'
      const next = 'Next: run "thorp" to connect this machine and open the app.'
      print({ url, name, hostId, summaries: options.summaries, trustedWith }, () =>
        [`Joined ${url} as ${name}.`, trust, told, next].join('\n\n'),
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
    const { powersOf } = await import('../../host/approvals/approvals.ts')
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
          ? [
              section('Hosts', approvals.hosts),
              section('Folders', approvals.folders),
              section(
                'Bases',
                Object.entries(approvals.bases).flatMap(([dir, all]) => all.map((base) => `${base}  ${dir}`)),
              ),
              `Summaries: ${approvals.summaries ? 'on' : 'off'}\nTerminals: ${approvals.terminals ? 'on' : 'off'}`,
              describeTrust(powersOf(approvals)),
            ]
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
    const ofHub = [...setups, ...devs.flat(), ...checks.flat()]
    return { ofHub, lines: [...ofHub, ...command.map((line) => line.trim())], people }
  }

  async function apply(change: (before: Approvals) => Partial<Approvals>): Promise<void> {
    const { changeApprovals, reload } = await approving()
    const approvals = changeApprovals(cli, change)
    await reload(cli)
    await show(approvals)
  }

  withGrants(group.command('allow').description('approve something on this machine'), 'channel=dir').action(
    async (grants: Grants) => {
      const { clonesOf, readFirst, realFolders } = await approving()
      const clones = await clonesOf(grants.repo ?? [])
      const folders = await realFolders(grants.folder ?? [])
      const { ofHub, lines, people } = await lookUp(grants)
      await readFirst(cli, ofHub)
      await apply((before) => ({
        hosts: [...before.hosts, ...(grants.host ?? []).map(normalName)],
        folders: [...before.folders, ...folders],
        ...(grants.trustHub && { trustedWith: [...(before.trustedWith ?? []), ...grants.trustHub] }),
        repos: { ...before.repos, ...clones },
        commands: [...before.commands, ...lines],
        trusted: [...before.trusted, ...people],
        summaries: grants.summaries ?? before.summaries,
        terminals: grants.terminals ?? before.terminals,
      }))
    },
  )

  withGrants(group.command('forbid').description('take an approval back'), 'channel')
    .option('--base <branch>', 'a branch on which you let a setup command run', gather)
    .action(async (grants: Grants) => {
      const { host = [], base = [], trustHub } = grants
      const folders = await (await approving()).realFolders(grants.folder ?? [])
      const channels = (grants.repo ?? []).map(normalChannelName)
      const { lines, people } = await lookUp(grants)
      await apply((before) => ({
        repos: Object.fromEntries(Object.entries(before.repos).filter(([channel]) => !channels.includes(channel))),
        commands: before.commands.filter((line) => !lines.includes(line)),
        trusted: before.trusted.filter((id) => !people.includes(id)),
        hosts: before.hosts.filter((name) => !host.map(normalName).includes(name)),
        folders: before.folders.filter((dir) => !folders.includes(dir)),
        bases: Object.fromEntries(
          Object.entries(before.bases).map(([dir, all]) => [dir, all.filter((branch) => !base.includes(branch))]),
        ),
        ...(trustHub && {
          trustedWith: (before.trustedWith ?? powers).filter((power) => !trustHub.includes(power)),
          askedAboutSetup: before.askedAboutSetup || trustHub.includes('setup'),
        }),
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
    .description('revoke a machine, with its agents and everything that was signed in from it')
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
