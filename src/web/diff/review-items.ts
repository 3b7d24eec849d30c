// The review is one flat list, so that only what is in view is drawn.
import { type CodeRow, type DiffRow, isCode } from './parse-diff.ts'
import type { ReviewFile } from './review-files.ts'

export interface Line extends CodeRow {
  /** Its place among its file's `rows`. */
  index: number
  /** The line that it replaces, or that replaces it. */
  partner?: string
}

/** Unchanged lines, by their numbers after the change. The last gap has no known end until the file is read. */
export interface Gap {
  from: number
  to: number
  heading: string
}

type Part =
  | { kind: 'file' | 'picture' | 'unread' | 'binary' | 'folded' }
  | { kind: 'note'; text: string }
  | ({ kind: 'gap' } & Gap)
  /** One line, or two side by side. `rows` are all those of the file, for colouring. */
  | { kind: 'code'; lines: (Line | undefined)[]; rows: DiffRow[] }

export type Item = Part & { file: ReviewFile; key: string }

/** What has been read of a file beyond the diff. */
export interface Extra {
  rows?: DiffRow[]
  text?: string[]
  shown?: [number, number][]
}

const CONTEXT = 3
const PICTURE = /\.(png|jpe?g|gif|webp|avif|bmp|ico)$/i

type Row = DiffRow | ({ kind: 'gap' } & Gap)

/** Puts in the place of each hunk's heading the lines before it that were asked for, and gaps for the others. */
function withContext(rows: DiffRow[], { text, shown = [] }: Extra, canRead: boolean): Row[] {
  const all: Row[] = []
  let last = { before: 0, after: 0 }
  function fill(end: number, heading: string) {
    for (let after = last.after + 1; after <= end; after++) {
      if (text && shown.some(([from, to]) => from <= after && after <= to)) {
        all.push({ kind: 'same', text: text[after - 1] ?? '', after, before: after + last.before - last.after })
        continue
      }
      const to = Math.min(end, ...shown.flatMap(([from]) => (text && from > after ? from - 1 : [])))
      all.push({ kind: 'gap', from: after, to, heading: to === end ? heading : '' })
      if (to === end) break
      after = to
    }
  }
  for (const [at, row] of rows.entries()) {
    const next = rows[at + 1]
    if (row.kind === 'hunk') fill(next?.kind === 'same' ? (next.after ?? 1) - 1 : 0, row.text.replace(/^@@.*?@@ ?/, ''))
    else all.push(row)
    if (isCode(row)) last = { before: row.before ?? last.before, after: row.after ?? last.after }
  }
  const mayGoOn = rows.length > CONTEXT && rows.slice(-CONTEXT).every(({ kind }) => kind === 'same')
  if (canRead && mayGoOn) fill(text?.length ?? Number.POSITIVE_INFINITY, '')
  return all
}

function partsOf(file: ReviewFile, extra: Extra, split: boolean, canRead: boolean): Part[] {
  if (file.binary) return [{ kind: canRead && PICTURE.test(file.path) ? 'picture' : 'binary' }]
  const own = file.rows ?? extra.rows
  if (!own) return [{ kind: 'unread' }]
  const all: Row[] = [{ ...file, kind: 'file' }, ...withContext(own, extra, canRead)]
  const rows = all.map((row): DiffRow => (row.kind === 'gap' ? { kind: 'hunk', text: '' } : row))
  // A new or deleted file has only one side.
  const isSplit = split && file.status !== 'added' && file.status !== 'deleted'
  const parts: Part[] = []
  let [removed, added, notes]: [Line[], Line[], Part[]] = [[], [], []]
  function endBlock() {
    for (let at = 0; at < Math.max(removed.length, added.length); at++) {
      const [old, now] = [removed[at], added[at]]
      if (old && now) [old.partner, now.partner] = [now.text, old.text]
      if (isSplit) parts.push({ kind: 'code', lines: [old, now], rows })
    }
    if (!isSplit) for (const line of [...removed, ...added]) parts.push({ kind: 'code', lines: [line], rows })
    parts.push(...notes)
    ;[removed, added, notes] = [[], [], []]
  }
  for (const [index, row] of all.entries()) {
    if (row.kind === 'removed' || row.kind === 'added') (row.kind === 'added' ? added : removed).push({ ...row, index })
    else if (row.kind === 'note') notes.push({ kind: 'note', text: row.text })
    else endBlock()
    if (row.kind === 'gap') parts.push(row)
    if (row.kind === 'same') parts.push({ kind: 'code', lines: Array(isSplit ? 2 : 1).fill({ ...row, index }), rows })
  }
  endBlock()
  return parts
}

function keyOf(part: Part, at: number): string {
  if (part.kind === 'code') return part.lines.map((line) => `${line?.before} ${line?.after}`).join()
  return `${part.kind} ${part.kind === 'gap' ? part.from : at}`
}

/** The items below a file's heading. */
export const itemsOf = (file: ReviewFile, extra: Extra, split: boolean, canRead: boolean): Item[] =>
  partsOf(file, extra, split, canRead).map((part, at) => ({ ...part, file, key: `${keyOf(part, at)} ${file.path}` }))

/** The line of an item on one side. An item with one line has it on both. */
export const lineOf = (item: Item | undefined, side: number): Line | undefined =>
  item?.kind === 'code' ? item.lines[Math.min(side, item.lines.length - 1)] : undefined
