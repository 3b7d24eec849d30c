import { lstatSync, readFileSync, realpathSync } from 'node:fs'

/** What is at a path itself, without following a link. */
export function entryAt(path: string | Buffer) {
  try {
    return lstatSync(path)
  } catch {
    return undefined
  }
}

/** Changes whenever the file does. */
export function stampOf(path: string | Buffer): string {
  const entry = entryAt(path)
  return entry ? `${entry.size}:${entry.mtimeMs}:${entry.ctimeMs}` : ''
}

export const textAt = (path: string): string => (entryAt(path)?.isFile() ? readFileSync(path, 'utf8') : '')

export function realOf(path: string): string {
  try {
    return realpathSync(path)
  } catch {
    return path
  }
}

export const isUnder = (dir: string, path: string): boolean => `${path}/`.startsWith(`${dir}/`)
