interface FileRow {
  kind: 'file'
  path: string
  additions: number
  deletions: number
}

export interface CodeRow {
  kind: 'added' | 'removed' | 'same'
  text: string
  before?: number
  after?: number
}

export type DiffRow =
  | FileRow
  /** A hunk's heading, or a remark such as a changed mode. */
  | { kind: 'hunk' | 'note'; text: string }
  | CodeRow

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/
const UNTOLD = /^(index [\da-f]|similarity index |={10}|Index: |new file mode 100644$)/

/** A path as git prints it: perhaps quoted with octal escapes, perhaps followed by a tab. */
function readPath(printed: string) {
  const quoted = /^"(.*)"\t?$/.exec(printed)?.[1]
  const bytes = (run: string) => Uint8Array.from(run.split('\\').slice(1), (octal) => Number.parseInt(octal, 8))
  const path =
    quoted?.replace(
      /(?:\\[0-7]{3})+|\\(["\\])/g,
      (run, sign?: string) => sign ?? new TextDecoder().decode(bytes(run)),
    ) ?? printed.replace(/\t.*$/, '')
  return path.replace(/^[ab]\//, '')
}

/** A unified diff as rows. It is lenient: a line that it does not understand is shown as it is. */
export function parseDiff(patch: string): DiffRow[] {
  const rows: DiffRow[] = []
  const lines = patch.replace(/\n$/, '').split('\n')
  let file: FileRow | undefined
  // Whether `file` came from a `diff --git` line and its `+++` line is yet to come.
  let announced = false
  let hunk = { before: 0, after: 0, beforeEnd: 0, afterEnd: 0 }

  function startFile(path: string) {
    file = { kind: 'file', path, additions: 0, deletions: 0 }
    rows.push(file)
  }

  function addLine(line: string, numbered: boolean) {
    const kind = line[0] === '+' ? 'added' : line[0] === '-' ? 'removed' : 'same'
    if (file && kind !== 'same') file[kind === 'added' ? 'additions' : 'deletions']++
    const before = numbered && kind !== 'added' ? hunk.before++ : undefined
    const after = numbered && kind !== 'removed' ? hunk.after++ : undefined
    rows.push({ kind, text: line.slice(1).replace(/\r$/, ''), before, after })
  }

  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? ''
    const next = lines[index + 1] ?? ''
    const range = HUNK.exec(line)
    // Only the hunk's counts tell a removed line that starts with two hyphens from a file's heading.
    if ((hunk.before < hunk.beforeEnd || hunk.after < hunk.afterEnd) && /^([-+ ]|$)/.test(line)) addLine(line, true)
    else if (range) {
      const [before, after] = [Number(range[1]), Number(range[3])]
      hunk = { before, after, beforeEnd: before + Number(range[2] ?? 1), afterEnd: after + Number(range[4] ?? 1) }
      rows.push({ kind: 'hunk', text: line })
    } else if (line.startsWith('diff --git ')) {
      startFile(readPath(/ ("b\/.*"|b\/.*)$/.exec(line)?.[1] ?? line))
      announced = true
    } else if (line.startsWith('--- ') && next.startsWith('+++ ')) {
      const path = readPath((next.startsWith('+++ /dev/null') ? line : next).slice(4))
      if (file && announced) file.path = path
      else startFile(path)
      announced = false
      index++
    } else if (/^[-+ ]/.test(line)) addLine(line, false)
    else if (line && !UNTOLD.test(line)) rows.push({ kind: 'note', text: line })
  }
  return rows
}

/** A file's extension, or its name if it has none. */
export const languageOf = (path: string): string => path.split(/[./]/).at(-1) ?? ''

export const isCode = (row: DiffRow | undefined): row is CodeRow =>
  row?.kind === 'added' || row?.kind === 'removed' || row?.kind === 'same'
