import { type FileHandle, open } from 'node:fs/promises'

/** A finished line of a file. `bytes` is empty for one that is too long to hold. `end` is where the next begins. */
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

async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position)
  return buffer.subarray(0, bytesRead)
}

/** A line that reaches beyond the chunk is read again, whole, so that no unfinished one is ever held. */
function lineOf(file: FileHandle, chunk: Buffer, at: number, start: number, end: number): Line | Promise<Line> {
  if (start >= at && end <= at + chunk.length) return { start, end, bytes: chunk.subarray(start - at, end - at) }
  return readAt(file, start, end - start > MAX_LINE_BYTES ? 0 : end - start).then((bytes) => ({ start, end, bytes }))
}

const openIfThere = (path: string) =>
  open(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT' && error.code !== 'EACCES') throw error
  })

const larger = (size: number) => Math.min(size * 2, MAX_READ_BYTES)

/** The finished lines from `from` on. If that is inside a line, the first is the rest of that line. */
export async function* linesFrom(path: string, from: number): AsyncGenerator<Line> {
  const file = await openIfThere(path)
  if (!file) return
  try {
    for (let at = from, start = from, size = FIRST_READ_BYTES; ; size = larger(size)) {
      const chunk = await readAt(file, at, size)
      if (chunk.length === 0) return
      for (let i = chunk.indexOf(LINE_FEED); i >= 0; i = chunk.indexOf(LINE_FEED, i + 1)) {
        yield lineOf(file, chunk, at, start, at + i + 1)
        start = at + i + 1
      }
      at += chunk.length
    }
  } finally {
    await file.close()
  }
}

/** The lines that are finished by `before`, last first. */
export async function* linesBefore(path: string, before = Number.POSITIVE_INFINITY): AsyncGenerator<Line> {
  const file = await openIfThere(path)
  if (!file) return
  try {
    let end = 0
    for (let at = Math.min(before, (await file.stat()).size), size = FIRST_READ_BYTES; at > 0; size = larger(size)) {
      const length = Math.min(size, at)
      at -= length
      const chunk = await readAt(file, at, length)
      for (let i = chunk.lastIndexOf(LINE_FEED); i >= 0; i = i > 0 ? chunk.lastIndexOf(LINE_FEED, i - 1) : -1) {
        if (end) yield lineOf(file, chunk, at, at + i + 1, end)
        end = at + i + 1
      }
      if (at === 0 && end) yield lineOf(file, chunk, at, 0, end)
    }
  } finally {
    await file.close()
  }
}
