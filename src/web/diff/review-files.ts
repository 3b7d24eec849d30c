import type { Diff, DiffFile } from '../../protocol/git.ts'
import { type DiffRow, parseDiff } from './parse-diff.ts'

export interface ReviewFile extends DiffFile {
  /** Missing where the patch was cut short. */
  rows?: DiffRow[]
}

const GENERATED =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|Package\.resolved)$|\.(lock|min\.(js|css)|(js|css)\.map|pb\.go)$|_pb2\.py$/
/** Remarks that the file's heading already shows. */
const TOLD = /^(rename (from|to) |deleted file mode |Binary files )/

export const isGenerated = ({ path, generated }: ReviewFile) => generated ?? GENERATED.test(path)

function hash(rows: DiffRow[]): string {
  let sum = 0
  for (const sign of JSON.stringify(rows)) sum = (Math.imul(sum, 31) + sign.charCodeAt(0)) | 0
  return String(sum)
}

/** Each file's rows, by its path. A file that became a link is in the patch twice. */
export function rowsByPath(patch: string): Map<string, DiffRow[]> {
  const found = new Map<string, DiffRow[]>()
  let rows: DiffRow[] = []
  for (const row of parseDiff(patch)) {
    if (row.kind === 'file') {
      rows = found.get(row.path) ?? []
      found.set(row.path, rows)
    } else rows.push(row)
  }
  return found
}

export const withoutHeaders = (rows: DiffRow[]) => rows.filter((row) => row.kind !== 'note' || !TOLD.test(row.text))

/** A session's diff is only a patch. */
function describe(path: string, rows: DiffRow[]): DiffFile {
  const count = (kind: DiffRow['kind']) => rows.filter((row) => row.kind === kind).length
  const told = (pattern: RegExp) =>
    rows.flatMap((row) => (row.kind !== 'file' && row.kind !== 'same' && pattern.exec(row.text)) || [])
  const oldPath = told(/^rename from (.+)/)[1]
  const isNew = rows.some((row) => row.kind === 'hunk' && row.text.startsWith('@@ -0,0 '))
  return {
    path,
    oldPath: oldPath ?? path,
    status: oldPath ? 'renamed' : told(/^deleted file mode /)[0] ? 'deleted' : isNew ? 'added' : 'modified',
    version: hash(rows),
    additions: count('added'),
    deletions: count('removed'),
    binary: told(/^Binary files /).length > 0,
  }
}

/** Puts each folder's folders before its files, and 2 before 10. */
const treeKey = (path: string) =>
  path
    .replace(/[^/]*\//g, '\0$&')
    .replaceAll('/', '\0')
    .replace(/\d+/g, (digits) => `${digits.padStart(12, '0')}${digits.length}`)

/** A diff's files, in the order of their tree. */
export function filesOf({ patch, truncated, files }: Diff): ReviewFile[] {
  const rows = rowsByPath(patch)
  const listed = files ?? [...rows].map(([path, own]) => describe(path, own))
  if (files && truncated) rows.delete([...rows.keys()].at(-1) ?? '')
  return listed
    .map((file) => {
      const own = rows.get(file.path)
      return { key: treeKey(file.path), file: { ...file, rows: own && withoutHeaders(own) } }
    })
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ file }) => file)
}
