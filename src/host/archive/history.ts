import type { TranscriptEntry } from '../../protocol/reports.ts'
import type { History } from '../../protocol/village.ts'
import { type Line, linesBefore, linesFrom } from '../providers/transcripts/lines.ts'
import { type Records, readOrigin, readRow } from '../providers/transcripts/records.ts'

/** A page ends early once the lines behind its entries are this large, which bounds its memory. */
const MAX_PAGE_BYTES = 8_000_000

export interface Range {
  before?: number
  after?: number
  limit: number
}

/** Where the line that holds an offset begins, or where the finished lines end. */
async function lineStart(path: string, offset: number): Promise<number> {
  for await (const { end } of linesBefore(path, offset)) return end
  return 0
}

async function lineEnd(path: string, offset: number): Promise<number | undefined> {
  for await (const { end } of linesFrom(path, offset)) return end
}

/** An entry's `seq` is an offset inside its line, so it never changes and says where to read on. */
export const seqOf = (line: Line, index: number): number => line.start + 1 + index

export async function readHistory(records: Records, path: string, { before, after, limit }: Range): Promise<History> {
  const cwd = (await readOrigin(records, path))?.cwd ?? '/'
  const forward = after !== undefined
  const lines = forward
    ? linesFrom(path, await lineStart(path, Math.max(0, after)))
    : linesBefore(path, before === undefined ? undefined : await lineEnd(path, Math.max(0, before)))
  const wanted = (seq: number) => (forward ? seq > after : before === undefined || seq < before)
  const entries: TranscriptEntry[] = []
  const page = (more: boolean) => ({ entries: forward ? entries : entries.reverse(), more })
  let bytes = 0
  for await (const line of lines) {
    const { at, events } = readRow(records, line, cwd)
    const found = events.map((event, i) => ({ seq: seqOf(line, i), at, event })).filter(({ seq }) => wanted(seq))
    for (const entry of forward ? found : found.reverse()) {
      if (entries.length >= limit || bytes > MAX_PAGE_BYTES) return page(true)
      entries.push(entry)
    }
    if (found.length > 0) bytes += line.bytes.length
  }
  return page(false)
}
