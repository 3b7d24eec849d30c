import { CommanderError } from 'commander'
import { describeProblem, toProblem } from '../protocol/problem.ts'
import { createCli } from './cli.ts'
import { printError } from './output.ts'
import { createProgram, GLOBAL_OPTIONS } from './program.ts'

const FAILURE = 1
const WRONG_CALL = 2

async function main(words: string[]): Promise<void> {
  const program = createProgram(createCli(words, () => program.opts().json === true))
  const bare = words.every((word) => Object.hasOwn(GLOBAL_OPTIONS, word))
  await program.parseAsync(bare ? ['open', ...words] : words, { from: 'user' })
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_CALL
  const problem = toProblem(error)
  printError(`thorp: ${describeProblem(problem)}${problem.code === 'confirmStop' ? ' (--stop-runs)' : ''}`)
  return problem.code === 'invalidInput' || problem.code === 'emptyMessage' ? WRONG_CALL : FAILURE
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : FAILURE))

main(process.argv.slice(2)).catch((error: unknown) => {
  process.exitCode = report(error)
})
