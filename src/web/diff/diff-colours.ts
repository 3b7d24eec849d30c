import { highlightLines, type Token } from '../markdown/highlight.ts'
import { type DiffRow, isCode, languageOf } from './parse-diff.ts'

export { loadLanguages } from '../markdown/highlight.ts'

/** Lines are highlighted together, as a string or comment may span several, but only this many at a time. */
const BLOCK = 200
const LONGEST_BLOCK = 30_000

/** Gives a row's tokens by its index, highlighting only what is asked for. */
export function colourDiff(rows: DiffRow[]) {
  const known = new Map<number, Token[] | undefined>()

  function colourBlock(index: number) {
    const floor = index - (index % BLOCK)
    let [start, end] = [index, index + 1]
    while (start > floor && isCode(rows[start - 1])) start--
    while (end < floor + BLOCK && isCode(rows[end])) end++
    const file = rows.findLast((row, at) => at < start && row.kind === 'file')
    const language = file?.kind === 'file' ? languageOf(file.path) : ''
    const block = rows.slice(start, end).flatMap((row, at) => (row.kind === 'file' ? [] : { ...row, at: start + at }))
    // The text before the change and the text after it are each a program; their mixture is not.
    for (const other of ['added', 'removed']) {
      const side = block.filter(({ kind }) => kind !== other)
      const code = side.map(({ text }) => text).join('\n')
      const lines = code.length <= LONGEST_BLOCK ? highlightLines(code, language) : []
      for (const [line, { at }] of side.entries()) known.set(at, lines[line])
    }
  }

  return (index: number) => {
    if (!known.has(index) && isCode(rows[index])) colourBlock(index)
    return known.get(index)
  }
}
