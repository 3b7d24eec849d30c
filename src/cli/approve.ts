import { type Approvals, readApprovals, writeApprovals } from '../host/approvals/approvals.ts'
import { checkFolder } from '../host/git/folders.ts'
import { ProblemError } from '../protocol/problem.ts'
import { normalChannelName } from '../protocol/text.ts'
import { folderOf } from './arguments.ts'
import type { Cli } from './cli.ts'
import { connect } from './connect.ts'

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

export function changeApprovals(place: Place, change: (before: Approvals) => Partial<Approvals>): Approvals {
  const before = approvalsOf(place)
  const after = { ...before, ...change(before) }
  const approvals = { ...after, commands: [...new Set(after.commands)], trusted: [...new Set(after.trusted)] }
  writeApprovals(stateDirOf(place), approvals)
  return approvals
}

/** What the owner types on this machine, for this machine, is approved by that. */
export async function approveTyped(
  place: Place,
  typed: { channel?: string; repo?: string; command?: string | null; dev?: string; check?: string },
) {
  const { channel, repo, command } = typed
  const clones = await clonesOf(channel && repo ? [`${channel}=${repo}`] : [])
  changeApprovals(place, ({ repos, commands }) => ({
    repos: { ...repos, ...clones },
    commands: [...commands, ...[command, typed.dev, typed.check].flatMap((line) => line?.trim() || [])],
  }))
}
