import { join } from 'node:path'
import type { CodeWith } from '../../protocol/problem.ts'
import type { DiskWorktree } from '../../protocol/storage.ts'
import { type Git, rawPathIn, readable } from '../git/git.ts'
import { commitOf, isOnBranch } from '../git/refs.ts'
import { entryAt, stampOf } from '../os/paths.ts'
import { openAgentCommits } from './agent-commits.ts'
import type { Context } from './context.ts'
import { gitIn, privateFileOf, withScratch, writtenSinceSetup } from './folder.ts'
import { fileInside } from './git-dir.ts'
import { type Change, findRun, type Worktree } from './records.ts'
import { listIgnored, setupFileTest } from './setup.ts'
import { withEdits } from './snapshot.ts'
import { inspect } from './trust.ts'

const PATHS_SHOWN = 5
/**
 * What a package manager, a compiler or Thorp itself can recreate. Folders such as `out` and `build` are not listed,
 * since they may hold anything.
 */
const REMADE =
  /(^|\/)((node_modules|\.?venv|__pycache__|\.(cache|gradle|next|nuxt|svelte-kit|tox|turbo|\w+_cache|thorp-attachments-\w+)|[^/]+\.egg-info)\/|(\.DS_Store|\.eslintcache|[^/]+\.(pyc|tsbuildinfo))$)/

export type Holdings = Pick<DiskWorktree, 'branch' | 'unsaved' | 'unpushed' | 'kept'>

export const nothingBut = (code: CodeWith): Holdings => ({
  branch: null,
  unsaved: { count: 0, paths: [] },
  unpushed: 0,
  kept: { code },
})

/** Besides the remotes' branches: the base, and what was pushed, whose branch a merge may have deleted since. */
export const elsewhereOf = ({ baseBranch, pushed }: Change): string[] => [
  `refs/heads/${baseBranch}`,
  ...(pushed ? [pushed] : []),
]

/** How many commits `tip` has that are on no remote and not `elsewhere`; none if it is gone. */
export const countUnpushed = async (git: Git, tip: string, elsewhere: string[]): Promise<number> =>
  Number(await git.text(['rev-list', '--count', '--ignore-missing', tip, '--not', '--remotes', ...elsewhere, '--']))

/** The ignored files that no setup or build would make again. */
async function ignoredWork(context: Context, git: Git, worktree: Worktree): Promise<string[]> {
  const isSetupFile = setupFileTest(worktree.setup)
  // A cache folder can mark itself with a CACHEDIR.TAG file.
  const isCache = (path: string) => REMADE.test(path) || entryAt(rawPathIn(worktree.path, `${path}CACHEDIR.TAG`))
  const ignored = (await listIgnored(git, worktree)).filter((path) => !isCache(path))
  const ofSetup = entryAt(privateFileOf(context, worktree, '.time')) ? ignored.filter(isSetupFile).map(readable) : []
  const written = (await writtenSinceSetup(context, worktree, ofSetup, '!', '-type', 'd')).filter(
    (path) => !REMADE.test(path) && worktree.copies?.[path] !== stampOf(join(worktree.path, path)),
  )
  return [...ignored.filter((path) => !isSetupFile(path)).map(readable), ...written]
}

/**
 * What would be lost if a worktree were removed. It changes no file there, and takes no lock that could block an agent.
 */
export async function holdingsOf(context: Context, worktree: Worktree): Promise<Holdings> {
  if (!fileInside(worktree.gitDir, 'HEAD')) return nothingBut('keptUnchecked')
  const repository = await inspect(context, worktree)
  const { git } = repository
  const change = worktree.runId ? findRun(context.records, worktree.runId).change : undefined
  return withScratch(context, async (scratch) => {
    const agent = await openAgentCommits(context, repository, worktree, scratch)
    const head = await agent.take(agent.head.id)
    if (!head) return nothingBut('keptUnchecked')
    const paths = await withEdits(context, repository, worktree, head, async ({ paths, leftOut, indexFile }) => [
      ...[...paths, ...leftOut].map(readable),
      ...(await ignoredWork(context, gitIn(context, repository, worktree, indexFile), worktree)),
    ])

    async function isSafe(commit: string): Promise<boolean> {
      if (commit === change?.pushed || commit === change?.base) return true
      return (await commitOf(git, commit)) !== null && isOnBranch(git, commit)
    }
    async function reason(head: string): Promise<CodeWith | undefined> {
      if (paths.length > 0) return 'keptUnsaved'
      const { commits, stashes } = await agent.beside([head])
      if (commits.length + stashes.length > 0) return 'keptOffBranch'
      for (const commit of new Set([head, worktree.branch?.commit ?? head]))
        if (!(await isSafe(commit))) return 'keptOffBranch'
      return entryAt(join(worktree.gitDir, 'locked')) && 'keptLocked'
    }
    const code = await reason(head)
    const linkedBranch = async () => git.with({ env: { GIT_DIR: worktree.gitDir } }).text(['branch', '--show-current'])
    return {
      branch: change ? change.tip && change.local : (await linkedBranch()) || null,
      unsaved: { count: paths.length, paths: paths.slice(0, PATHS_SHOWN) },
      // Here HEAD is the person's checkout, which a terminal's branch was made from.
      unpushed: await countUnpushed(git, head, change ? elsewhereOf(change) : ['HEAD']),
      kept: code ? { code } : null,
    }
  })
}
