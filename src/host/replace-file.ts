import { renameSync, rmSync, writeFileSync } from 'node:fs'

/** Replaces a private file wholly or not at all. write-file-atomic takes the short write of a full disk for a whole one. */
export function replaceFile(path: string, text: string): void {
  const next = `${path}.new`
  try {
    writeFileSync(next, text, { mode: 0o600 })
    renameSync(next, path)
  } catch (error) {
    rmSync(next, { force: true })
    throw error
  }
}
