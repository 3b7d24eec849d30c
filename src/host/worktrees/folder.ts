import { randomBytes } from 'node:crypto'
import { mkdirSync, realpathSync, renameSync } from 'node:fs'
import { mkdir, mkdtemp, rm } from 'node:fs/promises'
import { basename, dirname, join, sep } from 'node:path'
import { toProblem } from '../../protocol/problem.ts'
import type { Git } from '../git/git.ts'
import { locationOf, type Repository } from '../git/repository.ts'
import { entryAt } from '../os/paths.ts'
import { runProgram, withSystemPath } from '../os/program.ts'
import { sandboxesIn } from '../sandbox/confinement.ts'
import { foldersOf } from '../sandbox/folders.ts'
import type { Context } from './context.ts'
import type { Worktree } from './records.ts'

const PRIVATE_FILES = ['', '.config', '.time', '.copied'] as const

/** What Thorp keeps about a worktree out of its agent's reach: its index, its configuration, and the times of its setup. */
export const privateFileOf = (
  { records }: Context,
  { path }: Worktree,
  suffix: (typeof PRIVATE_FILES)[number] = '',
): string => join(records.indexes, `${basename(path).replace(/^\./, '')}${suffix}`)

/**
 * Git on a worktree's files, with the person's git directory and an index of Thorp's own. So it does what it would do in
 * the checkout, and nothing that the agent writes can configure it. Its HEAD is the person's, and must not be used.
 */
export const gitIn = (
  context: Context,
  { git }: Repository,
  worktree: Worktree,
  index = privateFileOf(context, worktree),
): Git =>
  git.with({
    cwd: worktree.path,
    env: { GIT_WORK_TREE: worktree.path, GIT_INDEX_FILE: index },
    settings: ['checkout.workers=0', 'core.fsyncMethod=batch'],
    lowPriority: context.lowPriority,
  })

export const isPresent = ({ path }: Worktree): boolean => entryAt(path)?.isDirectory() ?? false

/** Whether an existing `path` is inside `folder` once links are followed. */
export const liesIn = (folder: string, path: string): boolean =>
  `${realpathSync(path)}${sep}`.startsWith(`${folder}${sep}`)

/** A private folder that is gone when `use` returns. */
export async function withScratch<T>({ records }: Context, use: (scratch: string) => Promise<T>): Promise<T> {
  await mkdir(records.scratch, { recursive: true, mode: 0o700 })
  const scratch = await mkdtemp(join(records.scratch, sep))
  try {
    return await use(scratch)
  } finally {
    await rm(scratch, { recursive: true, force: true })
  }
}

function newPath({ dir }: Context, { root }: Repository): string {
  const stem = basename(root)
    .replace(/[^A-Za-z0-9]+/g, '-')
    .slice(0, 40)
  mkdirSync(dir, { recursive: true })
  return join(realpathSync(dir), `${stem}-${randomBytes(4).toString('hex')}`.replace(/^-+/, ''))
}

/** Records a worktree as scrap, before its folder exists. */
export function newWorktree(
  context: Context,
  repository: Repository,
  sourceKey: string,
  commit: string,
  store?: string,
) {
  const path = newPath(context, repository)
  return context.records.worktrees.put(path, {
    ...locationOf(repository),
    path,
    gitDir: join(path, '.git'),
    store,
    sourceKey,
    role: 'scrap',
    commit,
    setup: { ignored: [], added: {}, edited: {} },
    included: {},
  })
}

/** Runs one of the system's own programs. */
export const runTool = ({ env, signal, lowPriority }: Context, program: string, args: string[], cwd = '/') =>
  runProgram(program, args, { cwd, env: withSystemPath(env), signal, lowPriority })

/** The paths in these folders of `top` that pass the `tests` of `find`. What it could not look at is among them. */
export async function findFiles(context: Context, top: string, folders: string[], ...tests: string[]) {
  if (folders.length === 0) return []
  const args = [...folders.map((folder) => `./${folder.replace(/\/$/, '')}`), ...tests, '-print0']
  const { stdout, stderr } = await runTool(context, 'find', args, top)
  return [...stdout.toString().split('\0'), ...stderr.split('\n')].flatMap((path) => path.replace(/^\.\//, '') || [])
}

/** In bytes; null if it cannot be measured. */
export async function sizeOf(context: Context, path: string): Promise<number | null> {
  const { stdout } = await runTool(context, 'du', ['-sk', path])
  const kilobytes = Number.parseInt(stdout.toString(), 10)
  return Number.isNaN(kilobytes) ? null : kilobytes * 1024
}

const sandboxFoldersOf = ({ privateDir }: Context, path: string): string[] =>
  foldersOf(sandboxesIn(privateDir), path).filter((folder) => entryAt(folder))

/** In bytes, with the caches and temporary files of its sandbox. */
export async function sizeWithSandbox(context: Context, path: string): Promise<number | null> {
  let size = await sizeOf(context, path)
  if (size !== null) for (const folder of sandboxFoldersOf(context, path)) size += (await sizeOf(context, folder)) ?? 0
  return size
}

/** Deletes the caches and temporary files of a worktree's sandbox. Says whether it had any. */
export async function emptySandbox(context: Context, path: string): Promise<boolean> {
  const folders = sandboxFoldersOf(context, path)
  for (const folder of folders) await deleteFiles(context, folder)
  return folders.length > 0
}

/** What has been written in these folders of a worktree since its setup. */
export async function writtenSinceSetup(context: Context, worktree: Worktree, folders: string[], ...tests: string[]) {
  const time = privateFileOf(context, worktree, '.time')
  // A package store links its files into every project, and each new link changes their ctime.
  const newer = ['(', '-newer', time, '-o', '-links', '1', '-cnewer', time, ')']
  return findFiles(context, worktree.path, folders, ...tests, ...newer)
}

/** A full disk must not keep Thorp from making room. */
function markScrap({ records }: Context, worktree: Worktree): Worktree {
  const scrap: Worktree = { ...worktree, role: 'scrap' }
  try {
    records.worktrees.put(worktree.path, scrap)
  } catch (error) {
    if (toProblem(error).code !== 'diskFull') throw error
  }
  return scrap
}

/** Where the person's repository keeps a linked worktree's HEAD, index and submodules. */
export const linkedGitDirOf = ({ commonGitDir, path }: Worktree): string =>
  join(commonGitDir, 'worktrees', basename(path))

/**
 * Removes the paths that Thorp made. Deleting many files can take many seconds, so the folder is moved aside
 * at once and deleted in the background, or else at the next start.
 */
export async function discardWorktree(context: Context, worktree: Worktree): Promise<void> {
  const scrap = markScrap(context, worktree)
  await rm(worktree.store ? linkedGitDirOf(worktree) : worktree.gitDir, { recursive: true, force: true })
  const aside = { ...scrap, path: join(dirname(worktree.path), basename(worktree.path).replace(/^\.?/, '.')) }
  if (aside.path !== worktree.path) {
    markScrap(context, aside)
    if (entryAt(worktree.path)) renameSync(worktree.path, aside.path)
    context.records.worktrees.delete(worktree.path)
  }
  context.later(0, async () => {
    await emptySandbox(context, join(dirname(aside.path), basename(aside.path).slice(1)))
    const files = PRIVATE_FILES.map((suffix) => privateFileOf(context, aside, suffix))
    if (await deleteFiles(context, aside.path, ...files)) context.records.worktrees.delete(aside.path)
  })
}

/** Links are removed, never followed. Node's own `rm` would flood the event loop. */
export async function deleteFiles(context: Context, ...paths: string[]): Promise<boolean> {
  // Some build tools leave read-only folders.
  const script = 'rm -rf -- "$@" || { test -L "$1" || chmod -R u+rwx "$1"; rm -rf -- "$@"; }'
  return (await runTool(context, '/bin/sh', ['-c', script, 'sh', ...paths])).code === 0
}
