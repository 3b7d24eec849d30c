import type { Problem } from '../../protocol/problem.ts'
import { commitTree, contains } from '../git/refs.ts'
import type { Context } from './context.ts'
import { merge } from './merge.ts'
import type { Change } from './records.ts'
import { measure } from './start.ts'
import type { Inspected } from './trust.ts'

interface Rewrite {
  change: Change
  /** The agent's version, whose history lacks `pushed`. */
  commit: string
  pushed: string
  bases: (string | undefined)[]
  message: string
}

/**
 * Thorp never forces a push, and joining both versions would show each commit twice. So the agent's files go on top of
 * what was pushed, after a merge of the base if the agent rebased onto that.
 */
export async function onTopOfPushed(context: Context, repository: Inspected, rewrite: Rewrite) {
  const { git } = repository
  const { change, commit, pushed, bases, message } = rewrite
  const treeOf = (id: string) => git.text(['rev-parse', `${id}^{tree}`])
  const tree = await treeOf(commit)
  const { base } = await measure(repository, commit, bases)
  const isRebase = !(await contains(git, pushed, base))
  const subject = `Merge branch '${change.baseBranch}' into ${change.branch}`
  const parent = isRebase
    ? ((await merge(context, repository, pushed, base, subject)).commit ??
      (await commitTree(git, tree, [pushed, base], subject)))
    : pushed
  const note: Problem = isRebase
    ? { code: 'baseMergedInstead', params: { base: change.baseBranch } }
    : { code: 'rewriteAdded' }
  return { commit: (await treeOf(parent)) === tree ? parent : await commitTree(git, tree, [parent], message), note }
}
