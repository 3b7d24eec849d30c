import { join } from 'node:path'
import { rawPathIn, readable } from '../git/git.ts'
import { readIndex, submodulesOf } from '../git/index-file.ts'
import type { Repository } from '../git/repository.ts'
import { entryAt, stampOf } from '../os/paths.ts'
import type { Context } from './context.ts'
import { gitIn, writtenSinceSetup } from './folder.ts'
import { readInside } from './git-dir.ts'
import type { Worktree } from './records.ts'
import { isPlaceholder } from './setup.ts'
import { digest } from './table.ts'

/** The parts of a git directory that are not written anew for a run. */
const LASTING = ['.git/hooks', '.git/info', '.git/modules']

/** Tests for `find`. A Claude Code that waits in a spare has made empty files and folders there, for its sandbox to guard. */
const NO_PLACEHOLDER = '! ( ( -path ./.git/info* -o -path ./.git/modules* ) ( -type d -o -empty ) )'.split(' ')

/**
 * A digest of how a spare differs from its commit, ignored files included. It shows whether anything has modified the
 * spare.
 */
export async function fingerprintOf(context: Context, repository: Repository, worktree: Worktree): Promise<string> {
  const git = gitIn(context, repository, worktree)
  const has = (name: string) => entryAt(join(worktree.path, name)) !== undefined
  const [changed, untracked, submodules] = await Promise.all([
    git.fields(['diff-files', '-z', '--name-only', '--ignore-submodules=all']),
    // A Codex that starts early briefly creates empty folders there, as mount points for its sandbox.
    git.fields(['ls-files', '-z', '--others', '--directory', '--no-empty-directory']),
    has('.gitmodules') ? readIndex(git).then(submodulesOf) : [],
  ])
  const others = untracked.filter((path) => !isPlaceholder(rawPathIn(worktree.path, path)))
  const stamps = [...changed, ...others].map((path) => [path, stampOf(rawPathIn(worktree.path, path))])
  const folders = [...others.filter((path) => path.endsWith('/')), ...submodules].map(readable)
  const written = await writtenSinceSetup(context, worktree, [...folders, ...LASTING.filter(has)], ...NO_PLACEHOLDER)
  const ofGit = ['HEAD', 'config'].map((name) => readInside(worktree.gitDir, name))
  return digest(JSON.stringify([ofGit, stamps, written, entryAt(worktree.store ?? '') !== undefined]))
}
