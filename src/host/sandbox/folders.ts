// Each task's sandbox has a folder for its caches and a temporary one. They last until the task is done, or
// its worktree goes.
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { readdir, rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { ProblemError } from '../../protocol/problem.ts'
import { entryAt, textAt } from '../os/paths.ts'
import { runProgram, withSystemPath } from '../os/program.ts'

/** It is not in the data folder, since a socket's path can have only about 100 characters. */
export const temporaryRoot = () => join(realpathSync('/tmp'), `thorp-${process.getuid?.()}`)

/** Anyone can make a name in /tmp first. */
function makeTemporary(name: string): string {
  const root = temporaryRoot()
  mkdirSync(root, { recursive: true, mode: 0o700 })
  const entry = entryAt(root)
  if (!entry?.isDirectory() || entry.uid !== process.getuid?.())
    throw new ProblemError('temporaryTaken', { folder: root })
  mkdirSync(join(root, name), { recursive: true })
  return join(root, name)
}

const nameOf = (worktree: string) => createHash('sha256').update(worktree).digest('hex').slice(0, 10)

export const temporaryOf = (worktree: string): string => join(temporaryRoot(), nameOf(worktree))

/** Where a worktree's sandbox has its own files. Neither need exist. */
export const foldersOf = (dir: string, worktree: string): string[] => [
  temporaryOf(worktree),
  join(dir, nameOf(worktree)),
]

export function makeFolder(dir: string, worktree: string): string {
  const name = nameOf(worktree)
  writeFilesIn(join(dir, name), { worktree })
  return realpathSync(join(dir, name))
}

export function makeFolders(dir: string, worktree: string): { folder: string; temporary: string } {
  const folder = makeFolder(dir, worktree)
  return { folder, temporary: makeTemporary(basename(folder)) }
}

/** An agent can put a link in a file's place, so none is followed. */
export function writeFilesIn(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    const path = join(folder, name)
    if (entryAt(path)?.isFile() && textAt(path) === text) continue
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
    rmSync(path, { recursive: true, force: true })
    writeFileSync(path, text, { flag: 'wx' })
  }
}

/** Removes the folders of worktrees that are gone. */
export async function sweepFolders(dir: string): Promise<void> {
  for (const name of await readdir(dir).catch(() => [])) {
    if (existsSync(textAt(join(dir, name, 'worktree')))) continue
    for (const folder of [join(temporaryRoot(), name), join(dir, name)].filter((path) => entryAt(path))) {
      // Go makes the folders of its cache read-only.
      await runProgram('chmod', ['-R', 'u+rwX', folder], { cwd: '/', env: withSystemPath({}) })
      await rm(folder, { recursive: true, force: true })
    }
  }
}
