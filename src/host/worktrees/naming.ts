import { fillPattern } from '../../protocol/branches.ts'
import { freeName, retitled } from '../git/branch-name.ts'
import { readRefs } from '../git/refs.ts'
import type { Repository } from '../git/repository.ts'
import { claimName, holdsName } from './branches.ts'
import type { Context } from './context.ts'
import type { Change } from './records.ts'
import { describeChange, describeCommits } from './title.ts'

interface Work {
  /** The agent's, or '' if it gave none. */
  title: string
  base: string
  commit: string
}

/** A change starts under a placeholder, since nothing is known of its work yet. Once pushed, it keeps its name. */
export const needsName = (change: Change): boolean => !change.named && !change.pushed

/** The change with a stem and a remote name that say what its work is. It moves no branch and writes no change. */
export async function nameAfter(context: Context, repository: Repository, change: Change, work: Work): Promise<Change> {
  const { git } = repository
  const { title, base, commit } = work
  const { local, tracking } = await readRefs(repository)
  const stemFor = (text: string) => retitled(change.plainStem ?? change.stem, context.secrets.hide(text))
  const plainStem =
    stemFor(title) ??
    stemFor(await describeCommits(git, base, commit)) ??
    stemFor(await describeChange(git, base, commit)) ??
    change.plainStem ??
    change.stem
  const [agent = '', words = ''] = plainStem.split('/')
  const stem = (change.pattern && fillPattern(change.pattern, agent, words)) || plainStem
  // A name that an interrupted try has claimed can be used again.
  const others = [...local.keys()].filter((name) => !holdsName(context, change, name))
  const branch = freeName(stem, [...others, ...tracking.keys()], (name) => claimName(context, change, name))
  return { ...change, stem, plainStem, branch, named: true }
}
