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
export function table(rows: string[][], width?: number): string {
  const widths: number[] = []
  const measured = rows.map((row) =>
    row.map((cell, column) => {
      const text = inert(cell.replace(/[\n\t]+/g, ' '))
      const used = widthOf(text)
      widths[column] = Math.max(widths[column] ?? 0, used)
      return { text, used }
    }),
  )
  const lines = measured.map((row) =>
    row
      .map(({ text, used }, column) => text + ' '.repeat((widths[column] ?? 0) - used))
      .join('  ')
      .trimEnd(),
  )
  return (width ? lines.map((line) => clip(line, width)) : lines).join('\n')
}

/** Items as a table, without its empty columns. For a terminal, which has a `width`, it gets headings and is cut to fit. */
export function listing<Item>(items: Item[], columns: Columns<Item>, width?: number): string {
  const used = Object.entries(columns).filter(([, cell]) => items.some(cell))
  const rows = items.map((item) => used.map(([, cell]) => cell(item) || ''))
  return width ? table([used.map(([heading]) => heading.toUpperCase()), ...rows], width) : table(rows)
}
