import type { Run } from '../protocol/model.ts'
import { printError } from './output.ts'

const STAGES = { running: 'is running the setup command', copying: 'is copying installed packages' }

/** Gives a function that prints what is new in the setup that a run waits for. */
export function setupPrinter() {
  const before = new Map<string, string[]>()
  return ({ id, handle, setup }: Run): void => {
    if (!setup) return
    const output = setup.output.split('\n').filter(Boolean)
    const lines = [`@${handle} ${STAGES[setup.stage]}.`, ...output.map((line) => `  ${line}`)]
    for (const line of lines) if (!before.get(id)?.includes(line)) printError(line)
    before.set(id, lines)
  }
}
