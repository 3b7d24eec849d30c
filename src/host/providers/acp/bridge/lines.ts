import { lineSplitter } from '../../../../protocol/keeper.ts'

export function onLines(onLine: (line: string) => void): void {
  const split = lineSplitter()
  process.stdin.setEncoding('utf8').on('data', (piece: string) => {
    for (const line of split(piece)) onLine(line)
  })
}

export const writeLine = (line: string): void => void process.stdout.write(`${line}\n`)
