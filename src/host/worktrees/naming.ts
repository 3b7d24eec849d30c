import { readRefs } from '../git/refs.ts'
import type { Repository } from '../git/repository.ts'
import { describeChange, describeCommits } from '../publishing/title.ts'
import { freeName, retitled } from './branch-name.ts'
import { claimName, holdsName } from './branches.ts'
import type { Context } from './context.ts'
import type { Line } from './records.ts'

interface Work {
  /** The agent's, or '' if it gave none. */
  title: string
  base: string
  commit: string
}

/** A line starts under a placeholder, since nothing is known of its work yet. Once pushed, it keeps its name. */
export const needsName = (line: Line): boolean => !line.named && !line.pushed

/** The line with a stem and a remote name that say what its work is. It moves no branch and writes no line. */
export async function nameAfter(context: Context, repository: Repository, line: Line, work: Work): Promise<Line> {
  const { git } = repository
  const { title, base, commit } = work
  const { local, tracking } = await readRefs(repository)
  // The agent has pushed it by itself, and may have opened a pull request from it.
  if (tracking.has(line.branch)) return { ...line, named: true }
  const stemFor = (text: string) => retitled(line.stem, context.secrets.hide(text))
  const stem =
    stemFor(title) ??
    stemFor(await describeCommits(git, base, commit)) ??
    stemFor(await describeChange(git, base, commit)) ??
    line.stem
  // What an interrupted try has claimed is taken again.
  const others = [...local.keys()].filter((name) => !holdsName(context, line, name))
  const branch = freeName(stem, [...others, ...tracking.keys()], (name) => claimName(context, line, name))
  return { ...line, stem, branch, named: true }
}
