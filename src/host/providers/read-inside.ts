import { readFile, realpath, stat } from 'node:fs/promises'
import { resolve } from 'node:path'
import { previewText } from '../../system/text.ts'

const MAX_BYTES = 1_000_000

/** A small file's text, or null. Agents write the worktree, so a link that leads out of it is not followed. */
export async function readInside(worktree: string, path: string): Promise<string | null> {
  try {
    const real = await realpath(resolve(worktree, path))
    const info = await stat(real)
    const allowed = real.startsWith(`${await realpath(worktree)}/`) && info.isFile() && info.size <= MAX_BYTES
    return allowed ? previewText(await readFile(real)) : null
  } catch {
    return null
  }
}
