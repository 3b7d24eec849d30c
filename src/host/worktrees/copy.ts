// Copies of installed packages. None shares a writable file with anything else.
import { constants, readdirSync } from 'node:fs'
import { copyFile, rename, utimes } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { entryAt } from '../os/paths.ts'
import type { Context } from './context.ts'
import { deleteFiles, findFiles, runTool } from './folder.ts'

/** Clones where the file system can, as APFS, btrfs and XFS do, and copies elsewhere. */
const CLONE = process.platform === 'darwin' ? '-c' : '--reflink=auto'
const AT_ONCE = 8

export async function copyInto(context: Context, paths: string[], folder: string): Promise<void> {
  if (paths.length === 0) return
  const { code, stderr } = await runTool(context, 'cp', ['-RPp', CLONE, '--', ...paths, folder])
  if (code !== 0) throw new Error(stderr)
}

/** Makes a copy of `folder` below `to` equal again to that below `from`. `written` is what has changed in the copy. */
export async function restore(context: Context, from: string, to: string, folder: string, written: string[]) {
  const touched = new Set<string>()
  for (const path of written) for (let at = path; at !== '.'; at = dirname(at)) touched.add(at)

  async function restoreIn(parent: string): Promise<void> {
    const names = new Set([from, to].flatMap((top) => readdirSync(join(top, parent))))
    const differing: string[] = []
    for (const path of Array.from(names, (name) => join(parent, name))) {
      const [original, copy] = [entryAt(join(from, path)), entryAt(join(to, path))]
      // What lies in a folder that was renamed counts as unwritten.
      if (original && !touched.has(path) && original.mtimeMs === copy?.mtimeMs) continue
      if (original?.isDirectory() && copy?.isDirectory()) await restoreIn(path)
      else differing.push(path)
    }
    const existing = (top: string) => differing.map((path) => join(top, path)).filter((path) => entryAt(path))
    if (existing(to).length > 0) await deleteFiles(context, ...existing(to))
    await copyInto(context, existing(from), join(to, parent))
  }
  await restoreIn(folder)
}

/** pnpm, uv and Bun link the files of their one store into each project, where a task could write to them. */
export async function replaceHardLinks(context: Context, top: string): Promise<void> {
  const linked = await findFiles(context, top, [''], '-type', 'f', '-links', '+1')
  async function work(): Promise<void> {
    for (let path = linked.pop(); path; path = linked.pop()) {
      const [file, copy] = [join(top, path), join(top, dirname(path), `.thorp-copy-${linked.length}`)]
      const entry = entryAt(file)
      if (!entry) continue
      await copyFile(file, copy, constants.COPYFILE_FICLONE)
      await utimes(copy, entry.atimeMs / 1000, entry.mtimeMs / 1000)
      await rename(copy, file)
    }
  }
  await Promise.all(Array.from({ length: context.lowPriority ? 1 : AT_ONCE }, work))
}
