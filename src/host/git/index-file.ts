import { copyFile, rm, stat, utimes } from 'node:fs/promises'
import type { Git } from './git.ts'

export const GITLINK = '160000'

export interface IndexEntry {
  /** `S` for skip-worktree, `M` for one side of a conflict, and lower case for assume-unchanged. */
  tag: string
  mode: string
  blob: string
  /** Raw. */
  path: string
}

export async function readIndex(git: Git): Promise<IndexEntry[]> {
  return (await git.fields(['ls-files', '-z', '-v', '--stage'])).map((field) => {
    const tab = field.indexOf('\t')
    const [tag = '', mode = '', blob = ''] = field.slice(0, tab).split(' ')
    return { tag, mode, blob, path: field.slice(tab + 1) }
  })
}

export const submodulesOf = (index: IndexEntry[]): string[] =>
  index.filter(({ mode }) => mode === GITLINK).map(({ path }) => path)

/**
 * Git compares an index's timestamp with its entries' to decide which files to read again, so a copy must never be
 * newer than the original.
 */
export async function copyIndex(from: string, to: string): Promise<void> {
  const seconds = Math.floor((await stat(from)).mtimeMs / 1000)
  await rm(to, { force: true })
  await copyFile(from, to)
  await utimes(to, seconds, seconds)
}

/** Notes which files are unchanged although their times are not. */
export const refreshIndex = (git: Git, ...flags: string[]) =>
  git.attempt(['update-index', '-q', '--ignore-submodules', '--refresh', ...flags])
