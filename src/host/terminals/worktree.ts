import { randomBytes } from 'node:crypto'
import { mkdir, realpath, rm } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { ProblemError } from '../../protocol/problem.ts'
import type { Env } from '../environment/child-env.ts'
import { freeName, placeholderOf } from '../git/branch-name.ts'
import { createGit } from '../git/git.ts'
import { withoutHooks } from '../git/hooks.ts'
import { commitOf } from '../git/refs.ts'
import { locate, readKeys } from '../git/repository.ts'
import { noteBranch } from './branches.ts'

interface Options {
  env: Env
  privateDir: string
  /** Where the worktree is made. */
  parent: string
  folder: string
  handle: string
}

export interface Place {
  cwd: string
  /** Takes back the worktree and its branch. Only for one in which nothing has run. */
  discard?(): Promise<void>
}

/** Makes a worktree on a new branch from the commit that `folder` has checked out, and gives that folder in it. */
export async function makeWorktree({ env, privateDir, parent, folder, handle }: Options): Promise<Place> {
  const plain = createGit(env).with({ cwd: folder })
  const { root, commonGitDir, subfolder } = await locate(plain, folder)
  const git = plain.with(withoutHooks(await readKeys(plain)))
  const commit = await commitOf(git, 'HEAD')
  if (!commit) throw new ProblemError('noCommits', { folder: root })
  const taken = await git.text(['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads'])
  const branch = freeName(placeholderOf(handle, 'session'), taken.split('\n'), () => true)
  await mkdir(parent, { recursive: true })
  const worktree = join(await realpath(parent), `${basename(root)}-${randomBytes(4).toString('hex')}`)
  await git.text(['branch', '--no-track', branch, commit])
  const discard = async () => {
    await git.attempt(['worktree', 'remove', '--force', worktree])
    await rm(worktree, { recursive: true, force: true })
    await git.attempt(['update-ref', '-d', `refs/heads/${branch}`, commit])
  }
  try {
    await git.text(['worktree', 'add', '--quiet', worktree, branch])
    const base = await git.text(['rev-parse', '--symbolic-full-name', 'HEAD'])
    await noteBranch(privateDir, { root, commonGitDir, branch, elsewhere: base === 'HEAD' ? [commit] : [commit, base] })
    // A folder that holds no tracked file is not checked out.
    await mkdir(join(worktree, subfolder), { recursive: true })
    return { cwd: join(worktree, subfolder), discard }
  } catch (error) {
    await discard()
    throw error
  }
}
