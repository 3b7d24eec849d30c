// After a squash or a rebase, the base has a branch's work but not its commits. Work that was added meanwhile is pushed
// as copies on top of the base, so that its pull request does not propose the merged commits again.
import { diffStat } from '../git/changes.ts'
import { commitTree, contains } from '../git/refs.ts'
import type { Connected } from '../git/remotes.ts'
import type { Context } from '../worktrees/context.ts'
import { mergeTrees } from '../worktrees/merge.ts'
import type { Change } from '../worktrees/records.ts'
import type { Inspected } from '../worktrees/trust.ts'

/** For a change whose pull request has ended: where its new work begins, if `base` has the rest as other commits. */
export async function afterSquash(
  context: Context,
  repository: Inspected & Connected,
  { pullRequest, pushed }: Change,
  { commit, base }: { commit: string; base: string },
): Promise<Partial<Change>> {
  if (!pullRequest) return {}
  const { git } = repository
  const { state, head } = await (await context.forges.open(repository)).pullRequest(pullRequest.number)
  if (state !== 'merged') return {}
  const merged = /^[\da-f]+$/.test(head) && (await contains(git, commit, head)) ? head : pushed
  if (!merged || (await contains(git, base, merged))) return {}
  return { copiedUpTo: merged, base: merged, stat: await diffStat(git, merged, commit) }
}

/** Copies the commits of `from..to` onto another, with their authors and messages. Null if one conflicts there. */
export async function replay(context: Context, repository: Inspected, from: string, to: string, onto: string) {
  const { git } = repository
  let tip = onto
  for (const id of (await git.text(['rev-list', '--reverse', '--first-parent', `${from}..${to}`])).match(/\w+/g) ??
    []) {
    const merged = await mergeTrees(context, repository, [`${id}^`], tip, id)
    if (merged.tree === null) return null
    if (merged.tree === (await git.text(['rev-parse', `${tip}^{tree}`]))) continue
    const shown = await git.text(['rev-list', '-1', '--date=raw', '--format=%x00%an%x00%ae%x00%ad%x00%B', id])
    const [, name, email, date, message = ''] = shown.split('\0')
    const env = { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: `@${date}` }
    tip = await commitTree(git.with({ env }), merged.tree, [tip], message.trimEnd())
  }
  return tip
}
