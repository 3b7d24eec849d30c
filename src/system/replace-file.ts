import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'

/** A file's name is kept in its folder, which has to reach the disk too. */
export function flushFolderOf(path: string): void {
  const folder = openSync(dirname(path), 'r')
  try {
    fsyncSync(folder)
  } finally {
    closeSync(folder)
  }
}

/**
 * Replaces a file, by default a private one, wholly or not at all, and returns once it would survive a power cut.
 * The usual library misses a full disk's short write.
 */
export function replaceFile(path: string, content: string | Buffer, mode = 0o600): void {
  const next = `${path}.new`
  try {
    writeFileSync(next, content, { mode, flush: true })
    renameSync(next, path)
  } catch (error) {
    rmSync(next, { force: true })
    throw error
  }
  flushFolderOf(path)
}
