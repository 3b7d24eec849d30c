// Sets a worktree's files and its git directory to the state that Thorp wants.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { ProblemError, toProblem } from '../../protocol/problem.ts'
import { copyIndex, refreshIndex } from '../git/index-file.ts'
import type { Base, Refs } from '../git/refs.ts'
import type { Repository } from '../git/repository.ts'
import { entryAt, textAt } from '../os/paths.ts'
import { lendCommits } from './commits.ts'
import type { Context } from './context.ts'
import { discardWorktree, gitIn, linkedGitDirOf, newWorktree, privateFileOf } from './folder.ts'
import { configFor, formatConfig } from './git-config.ts'
import {
  fileInside,
  makeWayTo,
  type RefMap,
  readInside,
  readRefMap,
  removeInside,
  UNFINISHED,
  writeInside,
  writeRefMap,
} from './git-dir.ts'
import { resetNested } from './nested.ts'
import type { Worktree } from './records.ts'
import { addFetchedFiles, fillStore, storeOf } from './store.ts'

/** The remote's branches as the repository has them, and the one that work starts from. */
export interface Upstream {
  refs: Refs
  base: Base
}

/** What git and its filters read from a git directory: attributes, ignored names, and git-crypt's and transcrypt's keys. */
const SHARED_FILES = ['info/attributes', 'info/exclude', 'git-crypt', 'crypt']

function initGitDir({ commonGitDir }: Repository, gitDir: string): void {
  for (const folder of ['hooks', 'info']) makeWayTo(gitDir, `${folder}/-`)
  for (const name of SHARED_FILES.filter((name) => entryAt(join(commonGitDir, name)))) {
    removeInside(gitDir, name)
    cpSync(join(commonGitDir, name), join(gitDir, name), { recursive: true, dereference: true })
  }
}

/** Makes the configuration as it is now the one that each run starts with. */
export const keepConfig = (context: Context, worktree: Worktree): void =>
  writeFileSync(privateFileOf(context, worktree, '.config'), readInside(worktree.gitDir, 'config'))

/**
 * An agent or a stranger can write to a hooks folder among the project's files, such as husky's. Thorp runs those hooks
 * in the sandbox instead.
 */
const OWN_HOOKS_ONLY = formatConfig([{ key: 'core.hookspath', value: '.git/hooks' }])

/** A CLI runs git when it starts, outside any sandbox, so it must not find what an earlier agent has configured. */
export function restoreConfig(context: Context, worktree: Worktree, { forSetup = false } = {}): void {
  const { gitDir, store = '' } = worktree
  const config = readFileSync(privateFileOf(context, worktree, '.config'), 'utf8')
  writeInside(gitDir, 'config', !forSetup && /hookspath/i.test(config) ? `${config}\n${OWN_HOOKS_ONLY}` : config)
  writeInside(gitDir, 'objects/info/alternates', `${join(store, 'objects')}\n`)
  removeInside(gitDir, 'commondir', 'config.worktree')
  const hooks = dirname(makeWayTo(gitDir, 'hooks/-'))
  const setUpAt = entryAt(privateFileOf(context, worktree, '.time'))?.mtimeMs ?? 0
  const isAgents = (name: string) => (entryAt(join(hooks, name))?.ctimeMs ?? 0) > setUpAt
  removeInside(hooks, ...readdirSync(hooks).filter(isAgents))
  const shallow = textAt(join(store, 'shallow'))
  if (shallow && !fileInside(gitDir, 'shallow')) writeInside(gitDir, 'shallow', shallow)
}

/** Puts HEAD on a ref or a commit, with Thorp's index and nothing under way. */
export async function setHead(context: Context, worktree: Worktree, target: string): Promise<void> {
  const { gitDir } = worktree
  removeInside(gitDir, ...UNFINISHED)
  writeInside(gitDir, 'HEAD', target.startsWith('refs/') ? `ref: ${target}\n` : `${target}\n`)
  if (!fileInside(gitDir, 'index')) removeInside(gitDir, 'index')
  await copyIndex(privateFileOf(context, worktree), join(gitDir, 'index'))
}

/** Sets a branch, in place of any that cannot exist beside it. */
export function withBranch(refs: RefMap, name: string, commit: string): RefMap {
  const ref = `refs/heads/${name}`
  const others = [...refs].filter(([other]) => !other.startsWith(`${ref}/`) && !ref.startsWith(`${other}/`))
  return new Map([...others, [ref, commit]])
}

export function writeRefs({ remote }: Repository, { gitDir }: Worktree, refs: RefMap, baseBranch: string): void {
  writeRefMap(gitDir, refs)
  const base = `refs/remotes/${remote}/${baseBranch}`
  if (refs.has(base)) writeInside(gitDir, `refs/remotes/${remote}/HEAD`, `ref: ${base}\n`)
}

/** A new worktree at the base, with a detached HEAD. It is scrap until its caller gives it a role. */
export async function createWorktree(
  context: Context,
  repository: Repository,
  upstream: Upstream,
  sourceKey: string,
): Promise<Worktree> {
  const { commit } = upstream.base
  let worktree: Worktree | undefined
  try {
    worktree = newWorktree(context, repository, sourceKey, commit, storeOf(context, repository))
    mkdirSync(worktree.path)
    initGitDir(repository, worktree.gitDir)
    writeFileSync(privateFileOf(context, worktree, '.config'), await configFor(context, repository))
    return await resetToBase(context, repository, worktree, upstream)
  } catch (error) {
    if (worktree) await discardWorktree(context, worktree)
    throw new ProblemError('worktreeFailed', undefined, toProblem(error).detail)
  }
}

/** For a worktree that holds no work. */
export async function resetToBase(
  context: Context,
  repository: Repository,
  worktree: Worktree,
  { refs, base }: Upstream,
): Promise<Worktree> {
  const store = worktree.store ?? ''
  await fillStore(context, repository, store, refs, base)
  await gitIn(context, repository, worktree).text(['read-tree', '--reset', '-u', base.commit])
  await addFetchedFiles(context, repository, store, base.commit)
  restoreConfig(context, worktree, { forSetup: true })
  writeRefs(repository, worktree, readRefMap(store), base.branch)
  await setHead(context, worktree, base.commit)
  return { ...worktree, commit: base.commit, head: base.commit }
}

/** Moves a worktree's files to `commit`. False, with nothing changed, if that would overwrite anything. */
export async function moveFiles(context: Context, repository: Repository, worktree: Worktree, commit: string) {
  const { head = worktree.commit } = worktree
  if (head === commit) return true
  const git = gitIn(context, repository, worktree)
  await refreshIndex(git)
  return (await git.attempt(['read-tree', '-m', '-u', head, commit])).code === 0
}

/**
 * Readies the git directory of a worktree whose files are at `commit`, and whose work is all saved, for a run on
 * `branch`. Unless it `keepsRefs`, it then shows nothing of the work that was done there before.
 */
export async function checkOutBranch(
  context: Context,
  repository: Repository,
  worktree: Worktree,
  { refs, base }: Upstream,
  { branch, commit, keepsRefs }: { branch: string; commit: string; keepsRefs: boolean },
): Promise<Worktree> {
  const { gitDir, store = '' } = worktree
  await fillStore(context, repository, store, refs, base)
  if (base.commit !== worktree.commit) await addFetchedFiles(context, repository, store, base.commit)
  restoreConfig(context, worktree)
  await resetNested(context, repository, worktree)
  if (commit !== worktree.branch?.commit) await lendCommits(context, repository, worktree, [commit])
  const isKept = (name: string) =>
    name !== `refs/heads/${worktree.branch?.name}` &&
    !name.startsWith(`refs/remotes/${repository.remote}/`) &&
    (keepsRefs || (!worktree.runId && name.startsWith('refs/tags/')))
  const own = [...readRefMap(gitDir)].filter(([name]) => isKept(name))
  if (!keepsRefs) removeInside(gitDir, 'logs')
  writeRefs(repository, worktree, withBranch(new Map([...own, ...readRefMap(store)]), branch, commit), base.branch)
  await setHead(context, worktree, `refs/heads/${branch}`)
  return { ...worktree, head: commit, branch: { name: branch, commit }, accounted: keepsRefs ? worktree.accounted : [] }
}

/** Whether its git directory is its own, and is there. */
export const hasGitDir = ({ store, gitDir }: Worktree): boolean =>
  store !== undefined &&
  fileInside(gitDir, 'HEAD') !== undefined &&
  entryAt(join(gitDir, 'objects'))?.isDirectory() === true &&
  entryAt(store) !== undefined

/** Gives a git directory to a worktree that has lost its own, or that is still linked to the person's repository. */
export async function replaceGitDir(
  context: Context,
  repository: Repository,
  before: Worktree,
  { refs, base }: Upstream,
): Promise<Worktree> {
  const store = before.store ?? storeOf(context, repository)
  const worktree: Worktree = { ...before, gitDir: join(before.path, '.git'), store }
  await fillStore(context, repository, store, refs, base)
  initGitDir(repository, worktree.gitDir)
  if (!before.store) writeFileSync(privateFileOf(context, worktree, '.config'), await configFor(context, repository))
  restoreConfig(context, worktree)
  writeRefs(repository, worktree, new Map([...readRefMap(worktree.gitDir), ...readRefMap(store)]), base.branch)
  return worktree
}

/** Takes a worktree that now has its own git directory off the person's list. Its submodules stay where they are. */
export function unlink(worktree: Worktree): void {
  const linked = linkedGitDirOf(worktree)
  if (!entryAt(join(linked, 'modules'))) rmSync(linked, { recursive: true, force: true })
}
