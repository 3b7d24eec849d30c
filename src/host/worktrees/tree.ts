import { randomBytes } from 'node:crypto'
import { mkdirSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { copyFile, rm, stat, utimes } from 'node:fs/promises'
import { basename, dirname, join, sep } from 'node:path'
import { ProblemError, toProblem } from '../../protocol/problem.ts'
import { type Git, rawBytes } from '../git/git.ts'
import type { Repository } from '../git/repository.ts'
import { entryAt, textAt } from '../os/paths.ts'
import { runProgram, withSystemPath } from '../os/program.ts'
import type { Context } from './context.ts'
import type { Tree } from './records.ts'

/** Git in a worktree. Every path is given, so nothing that is written in the worktree can redirect it. */
export const gitIn = ({ git }: Repository, tree: Tree): Git =>
  git.with({
    cwd: tree.path,
    env: { GIT_DIR: tree.gitDir, GIT_COMMON_DIR: tree.commonGitDir, GIT_WORK_TREE: tree.path },
  })

export const rawPathIn = (folder: string, raw: string): Buffer =>
  Buffer.concat([Buffer.from(`${folder}/`), rawBytes(raw)])

export const isPresent = (tree: Tree): boolean => entryAt(tree.path)?.isDirectory() ?? false

/** Whether an existing `path` is inside `folder` once links are followed. */
export const liesIn = (folder: string, path: string): boolean =>
  `${realpathSync(path)}${sep}`.startsWith(`${folder}${sep}`)

/** The files that tie a worktree to its repository. */
const linksOf = ({ path, gitDir }: Tree): [string, string][] => [
  [join(path, '.git'), `gitdir: ${gitDir}\n`],
  [join(gitDir, 'gitdir'), `${join(path, '.git')}\n`],
  [join(gitDir, 'commondir'), '../..\n'],
]

export const isLinked = (tree: Tree): boolean =>
  isPresent(tree) && linksOf(tree).every(([file, text]) => textAt(file) === text)

/** Ties a worktree to its repository again, and drops settings of its own. `head` stands in for a lost HEAD. */
export function relink(tree: Tree, head: string): void {
  if (!entryAt(tree.gitDir)?.isDirectory()) rmSync(tree.gitDir, { force: true })
  mkdirSync(tree.gitDir, { recursive: true })
  rmSync(join(tree.gitDir, 'config.worktree'), { force: true, recursive: true })
  const headFile = join(tree.gitDir, 'HEAD')
  const lostHead: [string, string][] = /^(ref: refs\/|[0-9a-f]{40})/.test(textAt(headFile))
    ? []
    : [[headFile, `${head}\n`]]
  for (const [file, text] of [...linksOf(tree), ...lostHead]) {
    // A .git folder is a repository that the agent made, and may hold commits.
    if (textAt(file) === text || entryAt(file)?.isDirectory()) continue
    rmSync(file, { force: true })
    writeFileSync(file, text)
  }
}

/** Git compares the time of an index with its entries' to know which it must read again, so a copy is never newer. */
export async function copyIndex(from: string, to: string): Promise<void> {
  const seconds = Math.floor((await stat(from)).mtimeMs / 1000)
  await rm(to, { force: true })
  await copyFile(from, to)
  await utimes(to, seconds, seconds)
}

export const detach = (git: Git, commit: string) => git.text(['update-ref', '--no-deref', 'HEAD', commit])

/** A new worktree with a detached HEAD. It is scrap until its caller gives it a role. */
export async function createTree(
  context: Context,
  repository: Repository,
  commit: string,
  sourceKey = '',
): Promise<Tree> {
  const { root, commonGitDir, subfolder } = repository
  const name = `${basename(root)
    .replace(/[^A-Za-z0-9]+/g, '-')
    .slice(0, 40)}-${randomBytes(4).toString('hex')}`.replace(/^-+/, '')
  let tree: Tree | undefined
  try {
    mkdirSync(context.dir, { recursive: true })
    const path = join(realpathSync(context.dir), name)
    tree = context.records.trees.put(path, {
      root,
      commonGitDir,
      subfolder,
      path,
      gitDir: join(commonGitDir, 'worktrees', name),
      sourceKey,
      role: 'scrap',
      commit,
      brought: { ignored: [], added: {}, edited: {} },
      included: {},
    })
    // Git fails on another worktree's half-written files. The slow part, the checkout, needs no turn.
    await context.turns(commonGitDir, () =>
      repository.git.text(['worktree', 'add', '--quiet', '--detach', '--no-checkout', path, commit]),
    )
    relink(tree, commit)
    await gitIn(repository, tree)
      .with({ settings: ['checkout.workers=0'] })
      .text(['read-tree', '--reset', '-u', commit])
    return tree
  } catch (error) {
    if (tree) await discardTree(context, tree)
    throw new ProblemError('worktreeFailed', undefined, toProblem(error).detail)
  }
}

export const sealedIndexOf = ({ records }: Context, tree: Tree): string => join(records.indexes, basename(tree.gitDir))

/** A full disk must not keep Thorp from making room. */
function markScrap({ records }: Context, tree: Tree): Tree {
  const scrap: Tree = { ...tree, role: 'scrap' }
  try {
    records.trees.put(tree.path, scrap)
  } catch (error) {
    if (toProblem(error).code !== 'diskFull') throw error
  }
  return scrap
}

/**
 * Removes the paths that Thorp made. Deleting many files can take many seconds, so the folder is moved aside
 * at once and deleted in the background, or else at the next start.
 */
export async function discardTree(context: Context, tree: Tree): Promise<void> {
  const { records, turns, later } = context
  context.vigil.end(tree.path)
  const scrap = markScrap(context, tree)
  await turns(tree.commonGitDir, () => rm(tree.gitDir, { recursive: true, force: true }))
  const aside = { ...scrap, path: join(dirname(tree.path), `.${basename(tree.gitDir)}`) }
  if (aside.path !== tree.path) {
    markScrap(context, aside)
    if (entryAt(tree.path)) renameSync(tree.path, aside.path)
    records.trees.delete(tree.path)
  }
  later(0, () => deleteFiles(context, aside))
}

/** Links are removed, never followed. Node's own `rm` would flood the event loop. */
async function deleteFiles(context: Context, tree: Tree): Promise<void> {
  // Some build tools leave read-only folders.
  const script = 'rm -rf -- "$@" || { test -L "$1" || chmod -R u+rwx "$1"; rm -rf -- "$@"; }'
  const index = sealedIndexOf(context, tree)
  const args = ['-c', script, 'sh', tree.path, index, `${index}.time`]
  const { code } = await runProgram('/bin/sh', args, {
    cwd: '/',
    env: withSystemPath(context.env),
    signal: context.signal,
  })
  if (code === 0) context.records.trees.delete(tree.path)
}
