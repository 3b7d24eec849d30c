import { CommanderError } from 'commander'
import { describeProblem, toProblem } from '../protocol/problem.ts'
import { createCli } from './cli.ts'
import { printError } from './output.ts'
import { createProgram, GLOBAL_OPTIONS } from './program.ts'

const FAILURE = 1
const WRONG_CALL = 2

async function main(words: string[], dist: string): Promise<void> {
  const program = createProgram(createCli(words, () => program.opts().json === true, dist))
  const bare = words.every((word) => Object.hasOwn(GLOBAL_OPTIONS, word))
  await program.parseAsync(bare ? ['open', ...words] : words, { from: 'user' })
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_CALL
  const problem = toProblem(error)
  printError(`thorp: ${describeProblem(problem)}${problem.code === 'confirmStop' ? ' (--stop-runs)' : ''}`)
  return ['invalidInput', 'emptyMessage', 'notText'].includes(problem.code) ? WRONG_CALL : FAILURE
}

/** Carries out a command line. `dist` is the folder that this code was loaded from. */
export async function run(words: string[], dist: string): Promise<void> {
  // A reader that has seen enough, such as `head`, is no failure.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : FAILURE))
  await main(words, dist).catch((error: unknown) => {
    process.exitCode = report(error)
  })
}
