import { eastAsianWidth } from 'get-east-asian-width'
import { characters } from '../protocol/text.ts'
import { inert } from './output.ts'

/** Each column's heading, and its cell for an item. The least important go last, as a narrow terminal cuts them off. */
export type Columns<Item> = Record<string, (item: Item) => string | false | null | undefined>

const cellsOf = (character: string) => eastAsianWidth(character.codePointAt(0) ?? 0)
const widthOf = (text: string) => characters(text).reduce((sum, character) => sum + cellsOf(character), 0)

function clip(line: string, width: number): string {
  if (widthOf(line) <= width) return line
  let room = width - 1
  const kept = characters(line).filter((character) => {
    room -= cellsOf(character)
    return room >= 0
  })
  return kept.join('').replace(/ {2,}$|$/, (gap) => (gap ? '' : '…'))
}

/** Rows with their columns lined up, one line each. */
export function table(rows: string[][], width = Infinity): string {
  const cells = rows.map((row) => row.map((cell) => inert(cell.replace(/[\n\t]+/g, ' '))))
  const widths: number[] = []
  for (const row of cells) for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, widthOf(cell))
  const padded = (cell: string, i: number) => cell + ' '.repeat((widths[i] ?? 0) - widthOf(cell))
  return cells.map((row) => clip(row.map(padded).join('  ').trimEnd(), width)).join('\n')
}

/** Items as a table, without its empty columns. For a terminal, which has a `width`, it gets headings and is cut to fit. */
export function listing<Item>(items: Item[], columns: Columns<Item>, width?: number): string {
  const used = Object.entries(columns).filter(([, cell]) => items.some(cell))
  const rows = items.map((item) => used.map(([, cell]) => cell(item) || ''))
  return width ? table([used.map(([heading]) => heading.toUpperCase()), ...rows], width) : table(rows)
}
