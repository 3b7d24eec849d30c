import { type Approvals, changeApprovalsIn, readApprovals } from '../host/approvals/approvals.ts'
import { checkFolder } from '../host/git/folders.ts'
import { resolveFolder } from '../host/git/repository.ts'
import { ProblemError } from '../protocol/problem.ts'
import { normalChannelName, normalName } from '../protocol/text.ts'
import { folderOf } from './arguments.ts'
import { agrees, canAsk } from './ask.ts'
import type { Cli } from './cli.ts'
import { connect } from './connect.ts'
import { indent, lines, printError } from './output.ts'

type Place = Pick<Cli, 'home' | 'joined'>

const stateDirOf = ({ home, joined }: Place) => (joined ? home.teamDir : home.privateDir)

export const approvalsOf = (place: Place): Approvals => readApprovals(stateDirOf(place))

/** Each channel's clone as the machine names it, from words such as `web=~/code/web`. */
export async function clonesOf(mappings: string[]): Promise<Approvals['repos']> {
  const pairs = mappings.map(async (mapping) => {
    const [, channel, dir] = /^(.+?)[=＝](.+)$/s.exec(mapping) ?? []
    if (!channel || !dir) throw new ProblemError('invalidInput', undefined, `Write CHANNEL=DIR, not "${mapping}".`)
    return [normalChannelName(channel), (await checkFolder(folderOf(dir), process.env)).folder]
  })
  const clones = await Promise.all(pairs)
  const twice = clones.find(([channel], at) => clones.findIndex(([other]) => other === channel) !== at)
  if (twice)
    throw new ProblemError('invalidInput', undefined, `#${twice[0]} has one repository. Give --repo for it once.`)
  return Object.fromEntries(clones)
}

/** Tells this machine's Thorp, if it is running, that what it may do has changed. */
export const reload = ({ home }: Pick<Cli, 'home'>): Promise<unknown> =>
  connect(home)
    .system.reload()
    .catch((error: unknown) =>
      error instanceof ProblemError && error.problem.code === 'unreachable' ? null : Promise.reject(error),
    )

export const changeApprovals = (place: Place, change: (before: Approvals) => Partial<Approvals>): Approvals =>
  changeApprovalsIn(stateDirOf(place), change)

/** A hub can show one command in its app and give this machine another, so a person in a terminal reads them here. */
export async function readFirst(cli: Cli, commands: (string | undefined)[]): Promise<void> {
  const unread = commands.flatMap((line) => (line && !approvalsOf(cli).commands.includes(line) ? line : []))
  if (unread.length === 0 || !cli.joined || cli.json() || !canAsk()) return
  printError(lines('The hub gives these commands:', ...unread.map((line) => indent(`$ ${line}`))))
  if (!(await agrees('Let it run them on this machine?'))) throw new ProblemError('commandsDeclined')
}

/** As the sandbox would find them. One that is not there stays as it was typed. */
export const realFolders = (paths: string[]): Promise<string[]> =>
  Promise.all(paths.map(folderOf).map((path) => resolveFolder(path, process.env).catch(() => path)))

interface Typed {
  channel?: string
  repo?: string
  command?: string | null
  dev?: string
  check?: string
  allowHosts?: string[]
  readFolders?: string[]
}

/** Whatever the owner types on this machine, for this machine, counts as approved. */
export async function approveTyped(place: Place, typed: Typed) {
  const { channel, repo, command, allowHosts = [], readFolders = [] } = typed
  const clones = await clonesOf(channel && repo ? [`${channel}=${repo}`] : [])
  const listed = await realFolders(readFolders)
  changeApprovals(place, ({ repos, commands, hosts, folders }) => ({
    repos: { ...repos, ...clones },
    commands: [...commands, ...[command, typed.dev, typed.check].flatMap((line) => line?.trim() || [])],
    hosts: [...hosts, ...allowHosts.map(normalName)],
    folders: [...folders, ...listed],
  }))
}
