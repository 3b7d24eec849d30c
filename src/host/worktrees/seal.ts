import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { readable } from '../git/git.ts'
import type { Repository } from '../git/repository.ts'
import { entryAt, stampOf } from '../os/paths.ts'
import { runProgram, withSystemPath } from '../os/program.ts'
import type { Context } from './context.ts'
import { headOf } from './head.ts'
import type { Tree } from './records.ts'
import { readIndex, submodulesOf } from './status.ts'
import { digest } from './table.ts'
import { copyIndex, gitIn, isLinked, rawPathIn, sealedIndexOf } from './tree.ts'

// A spare's seal is a digest of how it differs from its commit, ignored files included. It is taken against
// a copy of the index that agents cannot reach, since an index can be made to hide a change.

const sealedGit = (context: Context, repository: Repository, tree: Tree) =>
  gitIn(repository, tree).with({ env: { GIT_INDEX_FILE: sealedIndexOf(context, tree) } })

async function measure(context: Context, repository: Repository, tree: Tree): Promise<string> {
  const git = sealedGit(context, repository, tree)
  const [[changed, others], submodules, commit] = await Promise.all([
    context.vigil.recall(tree, () =>
      Promise.all([
        git.fields(['diff-files', '-z', '--name-only', '--ignore-submodules=all']),
        git.fields(['ls-files', '-z', '--others', '--directory']),
      ]),
    ),
    entryAt(join(tree.path, '.gitmodules')) ? readIndex(git).then(submodulesOf) : [],
    headOf(repository, tree),
  ])
  const stamps = [...changed, ...others].map((path) => [path, stampOf(rawPathIn(tree.path, path))])
  const newer = await newerIn(context, tree, [...others.filter((path) => path.endsWith('/')), ...submodules])
  return digest(JSON.stringify([commit, stamps, newer, stampOf(join(tree.gitDir, 'config.worktree'))]))
}

/** What has changed since the seal in folders that git does not track. */
async function newerIn(context: Context, tree: Tree, folders: string[]): Promise<string> {
  if (folders.length === 0) return ''
  const time = `${sealedIndexOf(context, tree)}.time`
  // A package store links its files into every worktree, and each new link changes their ctime.
  const tests = ['-newer', time, '-o', '-links', '1', '-cnewer', time]
  const env = withSystemPath(context.env)
  const args = [...folders.map((folder) => `./${readable(folder)}`), ...tests]
  const { stdout, stderr } = await runProgram('find', args, { cwd: tree.path, env, signal: context.signal })
  return stdout + stderr
}

export async function seal(context: Context, repository: Repository, tree: Tree): Promise<Tree> {
  await copyIndex(join(tree.gitDir, 'index'), sealedIndexOf(context, tree))
  writeFileSync(`${sealedIndexOf(context, tree)}.time`, tree.commit)
  await context.vigil.begin(repository, tree)
  return { ...tree, seal: await measure(context, repository, tree) }
}

export async function isIntact(context: Context, repository: Repository, tree: Tree): Promise<boolean> {
  if (!isLinked(tree) || entryAt(join(tree.gitDir, 'index.lock'))) return false
  return (await measure(context, repository, tree).catch(() => null)) === tree.seal
}

/**
 * Git reads every file that is as new as the index, to the second, at each check. Writing the index again
 * in a later second ends that.
 */
export async function settle(context: Context, repository: Repository, tree: Tree): Promise<void> {
  const args = ['update-index', '-q', '--ignore-submodules', '--refresh', '--force-write-index']
  await sealedGit(context, repository, tree).attempt(args)
}

/** Gives the worktree the index that it was checked against. */
export function unseal(context: Context, tree: Tree): Promise<void> {
  context.vigil.end(tree.path)
  return copyIndex(sealedIndexOf(context, tree), join(tree.gitDir, 'index'))
}
