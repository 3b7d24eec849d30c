import { createReadStream, createWriteStream } from 'node:fs'
import { open, rename, rm } from 'node:fs/promises'
import { pipeline } from 'node:stream/promises'
import { createGunzip, createGzip } from 'node:zlib'
import { z } from 'zod'
import { lineSplitter } from '../../protocol/keeper.ts'
import { limits } from '../../protocol/limits.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { flushFolderOf } from '../../system/replace-file.ts'

// An export is gzipped JSON lines: a header, then the rows of its tables in order, each a list of values.
// Bytes are base64. The header's counts and gzip's checksum show whether a file is whole.

export const FORMAT = 1
const MAGIC = '{"thorp":"export",'

/** What every format begins with, so that any Thorp can say which one wrote a file. */
const envelope = z.object({ format: z.int(), version: z.string() })
const header = envelope.extend({
  /** The last migration of the database that it came from. */
  migration: z.string(),
  createdAt: z.number(),
  tables: z.array(z.object({ name: z.string(), columns: z.string().array(), rows: z.int(), lastNumber: z.int() })),
})
export type Header = z.infer<typeof header>

const isFileError = (error: unknown): error is Error => error instanceof Error && 'syscall' in error

/** The file appears only when it is whole and on the disk. */
export async function writeExport(path: string, head: Header, batches: AsyncIterable<unknown[][]>): Promise<void> {
  const partial = `${path}.${process.pid}.partial`
  async function* lines() {
    yield `${JSON.stringify({ thorp: 'export', ...head })}\n`
    for await (const rows of batches) yield rows.map((row) => `${JSON.stringify(row)}\n`).join('')
  }
  try {
    await pipeline(lines, createGzip({ level: 3 }), createWriteStream(partial, { mode: 0o600, flags: 'wx' }))
    const file = await open(partial, 'r+')
    await file.sync().finally(() => file.close())
    await rename(partial, path)
    flushFolderOf(path)
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {})
    throw isFileError(error) ? new ProblemError('fileFailed', { path }, error.message) : error
  }
}

async function* valuesIn(path: string): AsyncGenerator<unknown> {
  const text = createGunzip({ chunkSize: 256 * 1024 }).setEncoding('utf8')
  // An error here ends the loop below.
  pipeline(createReadStream(path), text).catch(() => {})
  const split = lineSplitter(limits.lineLength)
  let [start, last] = ['', '']
  const isExport = () => start === MAGIC
  try {
    for await (const chunk of text) {
      start += chunk.slice(0, MAGIC.length - start.length)
      if (!MAGIC.startsWith(start)) break
      last = chunk.at(-1)
      for (const line of split(chunk)) yield JSON.parse(line)
    }
  } catch (error) {
    if (isFileError(error)) throw new ProblemError('fileFailed', { path }, error.message)
    const isGzip = isExport() || (error as Error).message !== 'incorrect header check'
    throw new ProblemError(isGzip ? 'exportDamaged' : 'notAnExport', { path })
  }
  if (!isExport() || last !== '\n') throw new ProblemError(isExport() ? 'exportDamaged' : 'notAnExport', { path })
}

export async function readExport(path: string) {
  const values = valuesIn(path)
  const damaged = () => new ProblemError('exportDamaged', { path })
  const { value } = await values.next()
  const { format = FORMAT, version = '' } = envelope.safeParse(value).data ?? {}
  if (format > FORMAT) throw new ProblemError('exportNewer', { path, version })
  const head = header.safeParse(value).data
  if (!head) throw damaged()
  return {
    head,
    damaged,
    async nextRow(width: number): Promise<unknown[]> {
      const { value } = await values.next()
      if (!Array.isArray(value) || value.length !== width) throw damaged()
      return value
    },
    /** Reads the rest of the file, so that its checksum is verified. */
    async finish(): Promise<void> {
      if (!(await values.next()).done) throw damaged()
    },
    /** Throws if the rest of the file shows damage. */
    async check(): Promise<void> {
      for await (const _ of values);
    },
  }
}

export type Reader = Awaited<ReturnType<typeof readExport>>

export interface Summary {
  path: string
  /** Names the database, without its password. */
  place: string
  createdAt: number
  /** By table. */
  rows: Record<string, number>
}

export const summaryOf = (path: string, place: string, { createdAt, tables }: Header): Summary => ({
  path,
  place,
  createdAt,
  rows: Object.fromEntries(tables.map(({ name, rows }) => [name, rows])),
})

export const totalOf = ({ tables }: Header): number => tables.reduce((sum, { rows }) => sum + rows, 0)
