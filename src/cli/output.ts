/** Controls, and the marks that reorder a line: with these, text could repaint the terminal or hide part of a command. */
const UNSAFE = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu

/** Text as text. The escapes are JSON's, so the result of `JSON.stringify` keeps its value. */
export const inert = (text: string): string =>
  text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)

export const indent = (text: string): string => text.replace(/^(?=.)/gm, '  ')

/** Rows with their columns lined up. */
export function table(rows: string[][]): string {
  const widths: number[] = []
  for (const row of rows) for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, cell.length)
  return rows
    .map((row) =>
      row
        .map((cell, i) => cell.padEnd(widths[i] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n')
}

export function printError(text: string): void {
  process.stderr.write(`${inert(text)}\n`)
}
