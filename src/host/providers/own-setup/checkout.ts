import { cpSync, existsSync, mkdirSync, readdirSync, statSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { isUnder, realOf } from '../../os/paths.ts'
import type { Place } from '../../sandbox/confinement.ts'

/** From `top` down to `folder`, which lies inside it. */
export function foldersDownTo(folder: string, top: string): string[] {
  return folder.length <= top.length ? [top] : [...foldersDownTo(dirname(folder), top), folder]
}

/** The folder of the person's checkout that matches the one in which the agent works. */
export const checkoutFolderOf = ({ root, worktree, cwd }: Place): string => join(root, relative(worktree, cwd))

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory()

export const namesIn = (folder: string): string[] => (isFolder(folder) ? readdirSync(folder).sort() : [])

/** The files below `folder`, relative to it. Links are followed, each once, and only if they stay `inside` a folder. */
export function filesIn(folder: string, inside = '', names = namesIn(folder), seen: string[] = []): string[] {
  return names.flatMap((name) => {
    const [path, real] = [join(folder, name), realOf(join(folder, name))]
    if (!existsSync(path) || !isUnder(inside, real) || seen.includes(real) || /\/\.git(\/|$)/.test(real)) return []
    if (!isFolder(path)) return statSync(path).isFile() ? [name] : []
    return filesIn(path, inside, namesIn(path), [...seen, real]).map((file) => join(name, file))
  })
}

/** Copies the `files` of one folder into another, with what a link leads to in the link's place. */
export function copyFiles(from: string, to: string, files: string[]): void {
  for (const file of files) {
    mkdirSync(dirname(join(to, file)), { recursive: true })
    cpSync(realOf(join(from, file)), join(to, file))
  }
}
