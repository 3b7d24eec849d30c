import type { Diff } from '../../protocol/git.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { diffPatch } from '../git/changes.ts'
import { commitOf } from '../git/refs.ts'
import type { Context } from './context.ts'
import { findRun } from './records.ts'
import { treeOf } from './save.ts'
import { withSnapshot } from './snapshot.ts'
import { isPresent, relink } from './tree.ts'
import { inspect } from './trust.ts'

export async function diff(context: Context, runId: string): Promise<Diff> {
  const { run, line } = findRun(context.records, runId)
  const repository = await inspect(context, line)
  const { commit: start, branch } = run.workspace
  const tree = treeOf(context, run)
  const upTo = (end?: string | null) => diffPatch(repository.git, start, end ?? start)
  if (run.saved?.commit && !(await commitOf(repository.git, run.saved.commit))) throw new ProblemError('diffGone')
  if (run.saved) return upTo(run.saved.commit)
  if (!tree || !isPresent(tree)) return upTo(await commitOf(repository.git, `refs/heads/${branch}`))
  relink(tree, start)
  const live = () => withSnapshot(context, repository, tree, ({ content }) => upTo(content))
  // The agent may delete a file just as it is read.
  return live().catch(live)
}
