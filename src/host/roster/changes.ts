import { mkdir, mkdtemp, rm } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import type { Diff } from '../../protocol/git.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Env } from '../environment/child-env.ts'
import { diffPatch, stage, unstagedPaths } from '../git/changes.ts'
import { createGit, rawPathIn } from '../git/git.ts'
import { withoutHooks } from '../git/hooks.ts'
import { copyIndex } from '../git/index-file.ts'
import { commitOf } from '../git/refs.ts'
import { disarmed, readKeys, resolveFolder } from '../git/repository.ts'
import { entryAt } from '../os/paths.ts'

/** A larger file could not be shown, and git would first store a copy of all of it. */
const MAX_FILE_BYTES = 10_000_000

/**
 * What is not committed in somebody's own checkout, new files included. Git works on a copy of the index
 * and stores its objects in `scratchDir`, with no filter, so the repository is only read.
 */
export async function uncommitted(cwd: string, scratchDir: string, env: Env): Promise<Diff> {
  const plain = createGit(env).with({ cwd: await resolveFolder(cwd, env) })
  const found = await plain.attempt(['rev-parse', '--show-toplevel', '--git-path', 'index', '--git-path', 'objects'])
  const [top, index, objects] = found.stdout.toString().split('\n')
  if (/not a git repository/.test(found.stderr)) throw new ProblemError('changesOutsideGit', { folder: cwd })
  if (found.code !== 0 || !top || !index || !objects)
    throw new ProblemError('gitFailed', { command: 'rev-parse' }, found.stderr)

  await mkdir(scratchDir, { recursive: true })
  const scratch = await mkdtemp(join(scratchDir, 'changes-'))
  try {
    const own = {
      GIT_INDEX_FILE: join(scratch, 'index'),
      GIT_OBJECT_DIRECTORY: scratch,
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(resolve(cwd, objects)),
    }
    const keys = await readKeys(plain)
    const git = plain.with(disarmed(keys)).with(withoutHooks(keys)).with({ cwd: top, env: own })
    const empty = await git.text(['write-tree'])
    // A repository with no commit may have no index yet.
    await copyIndex(resolve(cwd, index), own.GIT_INDEX_FILE).catch(() => {})
    const paths = await unstagedPaths(git)
    const small = paths.filter((path) => (entryAt(rawPathIn(top, path))?.size ?? 0) <= MAX_FILE_BYTES)
    await stage(git, small)
    const diff = await diffPatch(git, (await commitOf(git, 'HEAD')) ?? empty, await git.text(['write-tree']))
    return { ...diff, truncated: diff.truncated || small.length < paths.length }
  } finally {
    await rm(scratch, { recursive: true, force: true })
  }
}
