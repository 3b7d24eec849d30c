import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { setImmediate as breathe } from 'node:timers/promises'

/**
 * A finished line of a file. `bytes` is empty for one that is too long to hold. `end` is where the next begins.
 * `bytes` is good only until the next line is asked for.
 */
export interface Line {
  start: number
  end: number
  bytes: Buffer
}

/** Most readers want only a few lines, so reads start small and double. */
const FIRST_READ_BYTES = 16_384
const MAX_READ_BYTES = 262_144
const MAX_LINE_BYTES = 32_000_000
/** Only a line feed ends a line: JSON may hold a raw U+2028, and no UTF-8 sequence contains this byte. */
const LINE_FEED = 10

/**
 * A trip to the thread pool costs several times what a small read does, so reads are synchronous, and long series of
 * them yield to the event loop.
 */
function readAt(file: number, position: number, length: number, buffer: Buffer = Buffer.allocUnsafe(length)): Buffer {
  return buffer.subarray(0, readSync(file, buffer, 0, length, position))
}

/** A line that reaches beyond the chunk is read again, whole, so that no unfinished one is ever held. */
function lineOf(file: number, chunk: Buffer, at: number, start: number, end: number): Line {
  if (start >= at && end <= at + chunk.length) return { start, end, bytes: chunk.subarray(start - at, end - at) }
  return { start, end, bytes: readAt(file, start, end - start > MAX_LINE_BYTES ? 0 : end - start) }
}

function openIfThere(path: string): number | undefined {
  try {
    return openSync(path, 'r')
  } catch (error) {
    if (!['ENOENT', 'EACCES'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error
  }
}

/** A buffer that readers reuse. With a new one for each read, tens of megabytes would wait for garbage collection. */
let spare: Buffer | undefined

function borrow(): Buffer {
  const buffer = spare ?? Buffer.allocUnsafe(MAX_READ_BYTES)
  spare = undefined
  return buffer
}

const larger = (size: number) => Math.min(size * 2, MAX_READ_BYTES)

/** The finished lines from `from` on. If that is inside a line, the first is the rest of that line. */
export async function* linesFrom(path: string, from: number): AsyncGenerator<Line> {
  const file = openIfThere(path)
  if (file === undefined) return
  const buffer = borrow()
  try {
    for (let at = from, start = from, size = FIRST_READ_BYTES; ; size = larger(size)) {
      if (size === MAX_READ_BYTES) await breathe()
      const chunk = readAt(file, at, size, buffer)
      if (chunk.length === 0) return
      for (let i = chunk.indexOf(LINE_FEED); i >= 0; i = chunk.indexOf(LINE_FEED, i + 1)) {
        yield lineOf(file, chunk, at, start, at + i + 1)
        start = at + i + 1
      }
      at += chunk.length
    }
  } finally {
    spare = buffer
    closeSync(file)
  }
}

/** The lines that are finished by `before`, last first. */
export async function* linesBefore(path: string, before = Number.POSITIVE_INFINITY): AsyncGenerator<Line> {
  const file = openIfThere(path)
  if (file === undefined) return
  const buffer = borrow()
  try {
    let end = 0
    for (let at = Math.min(before, fstatSync(file).size), size = FIRST_READ_BYTES; at > 0; size = larger(size)) {
      const length = Math.min(size, at)
      at -= length
      if (size === MAX_READ_BYTES) await breathe()
      const chunk = readAt(file, at, length, buffer)
      for (let i = chunk.lastIndexOf(LINE_FEED); i >= 0; i = i > 0 ? chunk.lastIndexOf(LINE_FEED, i - 1) : -1) {
        if (end) yield lineOf(file, chunk, at, at + i + 1, end)
        end = at + i + 1
      }
      if (at === 0 && end) yield lineOf(file, chunk, at, 0, end)
    }
  } finally {
    spare = buffer
    closeSync(file)
  }
}
