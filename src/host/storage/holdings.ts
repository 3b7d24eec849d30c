import { join } from 'node:path'
import type { ProblemCode } from '../../protocol/problem.ts'
import type { DiskWorktree } from '../../protocol/storage.ts'
import { type Git, readable } from '../git/git.ts'
import type { Repository } from '../git/repository.ts'
import { entryAt } from '../os/paths.ts'
import type { Context } from '../worktrees/context.ts'
import { submodulesWithWork } from '../worktrees/nested.ts'
import { broughtTest } from '../worktrees/provision.ts'
import { findRun, type Tree } from '../worktrees/records.ts'
import { isOnBranch } from '../worktrees/save.ts'
import { withSnapshot } from '../worktrees/snapshot.ts'
import { readStatus } from '../worktrees/status.ts'
import { gitIn, isLinked } from '../worktrees/tree.ts'
import { inspect } from '../worktrees/trust.ts'
import { commitsBeyond, elsewhereOf } from './branches.ts'

const PATHS_SHOWN = 5
/** Ignored folders that a package manager or an interpreter makes again. */
const REMADE = /(^|\/)(node_modules|\.venv|__pycache__)\/$/

export type Holdings = Pick<DiskWorktree, 'branch' | 'unsaved' | 'unpushed' | 'kept'>

export const nothingBut = (code: ProblemCode): Holdings => ({
  branch: null,
  unsaved: { count: 0, paths: [] },
  unpushed: 0,
  kept: { code },
})

/** The changes that git shows. A person works in a terminal's worktree, so there an ignored file is one too. */
async function plainChanges(git: Git, { brought, runId }: Tree): Promise<string[]> {
  const isBrought = broughtTest(brought)
  return (await readStatus(git, ...(runId ? [] : ['--ignored=matching'])))
    .filter(
      ({ state, path }) => !isBrought(path) && !(path in brought.edited) && !(state === '!!' && REMADE.test(path)),
    )
    .map(({ path }) => path)
}

/** Those that it does not show: in files that are marked unchanged or were brought in, and in submodules. */
const hiddenChanges = (context: Context, repository: Repository, tree: Tree) =>
  withSnapshot(context, repository, tree, async ({ content, leftOut, submodules }) => [
    ...(await gitIn(repository, tree).fields(['diff-tree', '-r', '-z', '--name-only', 'HEAD', content])),
    ...leftOut,
    ...(await submodulesWithWork(context, tree.path, submodules)),
  ])

/** What would be lost with a worktree. It changes no file there, and takes no lock that an agent could meet. */
export async function holdingsOf(context: Context, tree: Tree): Promise<Holdings> {
  if (!isLinked(tree)) return nothingBut('keptUnchecked')
  const repository = await inspect(context, tree)
  const git = gitIn(repository, tree)
  const line = tree.runId ? findRun(context.records, tree.runId).line : undefined
  const head = await git.text(['rev-parse', 'HEAD'])
  const plain = await plainChanges(git, tree)
  const changes = plain.length > 0 ? plain : await hiddenChanges(context, repository, tree)

  async function reason(): Promise<ProblemCode | undefined> {
    if (changes.length > 0) return 'keptUnsaved'
    if (!(await isOnBranch(git, head))) return 'keptOffBranch'
    return entryAt(join(tree.gitDir, 'locked')) && 'keptLocked'
  }
  const code = await reason()
  return {
    branch: (await git.text(['branch', '--show-current'])) || (line?.tip ? line.local : null),
    unsaved: { count: changes.length, paths: changes.slice(0, PATHS_SHOWN).map(readable) },
    // Here HEAD is the person's checkout, which a terminal's branch was made from.
    unpushed: await commitsBeyond(repository.git, head, line ? elsewhereOf(line) : ['HEAD']),
    kept: code ? { code } : null,
  }
}
