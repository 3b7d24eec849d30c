import type { Issue } from '../../protocol/branch-shapes.ts'
import { isBranchName, linksIn } from '../../protocol/branches.ts'
import type { HostCommands } from '../../protocol/link.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { cut, oneLine } from '../../protocol/text.ts'
import { unlessUnknown } from '../forges/index.ts'
import { isFree } from '../git/branch-name.ts'
import { atHead } from '../git/fork.ts'
import { readRefs } from '../git/refs.ts'
import { hasRemote } from '../git/remotes.ts'
import { advance, claimName, deleteBranch, releaseName } from '../worktrees/branches.ts'
import type { Context } from '../worktrees/context.ts'
import { changeOf } from '../worktrees/diff.ts'
import { findTask } from '../worktrees/records.ts'
import { save } from '../worktrees/save.ts'
import { type Inspected, openTrusted } from '../worktrees/trust.ts'

const TEXT_CHARACTERS = 20_000
const COMMENT_CHARACTERS = 2000
const MAX_COMMENTS = 30

type Order<Name extends keyof HostCommands> = Parameters<HostCommands[Name]>[0]

function checkName(branch: string): void {
  if (!isBranchName(branch)) throw new ProblemError('branchNameInvalid', { branch: oneLine(branch, 200) })
}

/** The caller holds the task's lock. */
export async function renameBranch(context: Context, { taskId, branch }: Order<'renameBranch'>) {
  const { records } = context
  const { run, change } = findTask(records, taskId) ?? {}
  if (!run || !change?.tip) throw new ProblemError('runUnknown')
  if (change.pushed) throw new ProblemError('branchIsPushed', { branch: change.branch })
  checkName(branch)
  const repository = await openTrusted(context, change)
  if (branch !== change.local) {
    const [refs, atFork] = await Promise.all([readRefs(repository), readRefs(atHead(repository))])
    const taken = [...refs.local.keys(), ...refs.tracking.keys(), ...atFork.tracking.keys(), change.baseBranch]
    if (!isFree(branch, taken) || !claimName(context, change, branch))
      throw new ProblemError('branchNameTaken', { branch })
  }
  const renamed = { ...change, stem: branch, branch, local: branch, named: true, renamed: true } as const
  records.changes.put(change.id, { ...renamed, local: await advance(context, repository, renamed, change.tip) })
  if (branch !== change.local) {
    await deleteBranch(context, repository, change, change.tip)
    releaseName(context, change)
  }
  // That shows the new name in the worktree.
  if (run.saved) await save(context, run.id, '')
  return changeOf(context, taskId)
}

/** The caller holds the task's lock. */
export async function retarget(context: Context, { taskId, from, to }: Order<'retarget'>) {
  const { records } = context
  const change = findTask(records, taskId)?.change
  if (change?.baseBranch === from) {
    checkName(to)
    const repository = await openTrusted(context, change)
    if (change.pullRequest && hasRemote(repository)) {
      const forge = await context.forges.open(repository)
      const { number } = change.pullRequest
      const isOpen = (await forge.pullRequest(number)).state === 'open'
      // The forge, or a person, may have been first.
      if (isOpen && (await forge.originOf(number)).baseBranch === from) await forge.retarget(number, to)
    }
    records.changes.put(change.id, { ...change, baseBranch: to })
  }
  return changeOf(context, taskId)
}

/** Null for a link that leads elsewhere: the person's sign-in reads nothing but the channel's own repository. */
export async function readIssue(context: Context, repository: Inspected, url: string): Promise<Issue | null> {
  const [link] = linksIn(url, 'issue')
  if (!link || !hasRemote(repository)) return null
  const forge = await unlessUnknown(context.forges.open(repository))
  if (!forge?.hasPage(link.page)) return null
  const { text, comments, ...issue } = await forge.issue(link.number)
  const kept = (whole: string, most: number) =>
    context.secrets.hide(whole.length > most ? `${cut(whole, most).kept}…` : whole)
  return {
    ...issue,
    text: kept(text, TEXT_CHARACTERS),
    comments: comments
      .slice(-MAX_COMMENTS)
      .map(({ author, text }) => ({ author, text: kept(text, COMMENT_CHARACTERS) })),
  }
}
