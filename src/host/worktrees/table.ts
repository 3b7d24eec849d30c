import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { ProblemError } from '../../protocol/problem.ts'
import { readJsonFile, unlessUnreadable } from '../../system/json-file.ts'
import { replaceFile } from '../../system/replace-file.ts'

const VERSION = 2

export const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 32)

/**
 * One small file per record. Calls are synchronous, so a read and the write after it cannot be interleaved. A record
 * that cannot be read fails only the work that needs it: `get` throws, while `peek` and `all` skip it. `renamed` maps
 * the field names of version 1 to today's.
 */
export function table<T>(folder: string, renamed: Record<string, string> = {}) {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const fileOf = (key: string) => join(folder, `${digest(key)}.json`)
  function read(file: string): T | undefined {
    const stored = readJsonFile<{ version: number; record: T }>(file, 'record')
    if (stored?.version === 1) {
      const fields = Object.entries(stored.record as object).map(([name, value]) => [renamed[name] ?? name, value])
      return Object.fromEntries(fields)
    }
    if (stored && stored.version !== VERSION) throw new ProblemError('recordUnreadable', { file })
    return stored?.record
  }
  const peek = (file: string) => unlessUnreadable(() => read(file))
  function put(key: string, record: T): T {
    replaceFile(fileOf(key), JSON.stringify({ version: VERSION, record }))
    return record
  }
  return {
    fileOf,
    put,
    has: (key: string) => existsSync(fileOf(key)),
    get: (key: string) => read(fileOf(key)),
    peek: (key: string) => peek(fileOf(key)),
    delete: (key: string) => rmSync(fileOf(key), { force: true }),
    all: () => readdirSync(folder).flatMap((name) => (name.endsWith('.json') && peek(join(folder, name))) || []),
  }
}
