import { renameSync, rmSync, writeFileSync } from 'node:fs'

/** Replaces a file, by default a private one, wholly or not at all. The usual library misses a full disk's short write. */
export function replaceFile(
  path: string,
  content: string | Buffer,
  options: { mode?: number; flush?: boolean } = {},
): void {
  const next = `${path}.new`
  try {
    writeFileSync(next, content, { mode: 0o600, ...options })
    renameSync(next, path)
  } catch (error) {
    rmSync(next, { force: true })
    throw error
  }
}
