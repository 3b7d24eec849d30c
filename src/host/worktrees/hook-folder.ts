import { accessSync, constants, existsSync } from 'node:fs'
import { cp, mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join, normalize, resolve } from 'node:path'
import { readable } from '../git/git.ts'
import { homeOf, type Repository } from '../git/repository.ts'
import type { Context } from './context.ts'
import { privateFileOf } from './folder.ts'
import { hooksPathOf, isSharedHookFolder } from './git-config.ts'
import type { Worktree } from './records.ts'

const COMMIT_HOOKS = ['pre-commit', 'prepare-commit-msg', 'commit-msg'] as const

export interface HookFolder {
  path: string
  /** The commit hooks that it has. */
  names: (typeof COMMIT_HOOKS)[number][]
  /** It lies outside the worktree, where the sandbox cannot read it. */
  isShared: boolean
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return true
  } catch {
    return false
  }
}

/** Where the hooks are that `git commit` would run: those that the worktree names, the person's, or else the setup's. */
export async function findHooks(context: Context, repository: Repository, worktree: Worktree) {
  const { root, commonGitDir, git } = repository
  const { stdout } = await git.attempt([
    'config',
    '--file',
    privateFileOf(context, worktree, '.config'),
    'core.hookspath',
  ])
  const own = resolve(worktree.path, stdout.toString().trim() || '.git/hooks')
  const named = hooksPathOf(repository)?.replace(/^~(?=\/)/, () => homeOf(context.env))
  const persons = named === undefined ? join(commonGitDir, 'hooks') : resolve(root, named)
  const folders = [{ path: own, isShared: false }]
  if (own === join(worktree.gitDir, 'hooks')) folders.unshift({ path: persons, isShared: true })
  return folders
    .map(
      (folder): HookFolder => ({ ...folder, names: COMMIT_HOOKS.filter((name) => isProgram(join(folder.path, name))) }),
    )
    .find(({ names }) => names.length > 0)
}

/** Gives `use` a copy of a shared folder that a sandbox can be let into, with the files that its links lead to. */
export async function withCopy<T>({ path }: HookFolder, use: (copy: string) => Promise<T>): Promise<T> {
  const copy = await mkdtemp(join(tmpdir(), 'thorp-hooks-'))
  try {
    await cp(path, copy, {
      recursive: true,
      dereference: true,
      filter: (file) => !file.endsWith('.sample') && existsSync(file),
    })
    return await use(copy)
  } finally {
    await rm(copy, { recursive: true, force: true })
  }
}

/** The ignored files that a tool such as husky has installed in the checkout's own folder of hooks. */
export async function installedHooks({ git }: Context, repository: Repository): Promise<string[]> {
  const folder = normalize(hooksPathOf(repository) ?? '')
  if (/^\.\/?$/.test(folder) || isSharedHookFolder(repository, folder)) return []
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--', `:(literal)${folder}`]
  return (await git.with({ cwd: repository.root }).fields(args)).map(readable)
}
