import { readFileSync } from 'node:fs'
import { ProblemError } from '../protocol/problem.ts'
import { decodeText } from './text.ts'

/** The object in a JSON file, or undefined if there is no file. It throws for one that lacks a `required` key. */
export function readJsonFile<T extends object>(file: string, ...required: (keyof T)[]): T | undefined {
  let bytes: Buffer
  try {
    bytes = readFileSync(file)
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined
    throw new ProblemError('fileFailed', { path: file }, (error as Error).message)
  }
  try {
    const value = JSON.parse(decodeText(bytes, file))
    if (value?.constructor === Object && required.every((key) => value[key] != null)) return value
  } catch {}
  throw new ProblemError('recordUnreadable', { file })
}

const logged = new Set<string>()

/** For a reader that can do without one record, such as a listing of all. The log names each such record once. */
export function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error
    if (!logged.has(error.message)) console.error(error.message)
    logged.add(error.message)
    return undefined
  }
}
