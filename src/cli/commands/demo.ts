import type { Command } from 'commander'
import { describeProblem, toProblem } from '../../protocol/problem.ts'
import type { Cli } from '../cli.ts'
import { printError } from '../output.ts'
import { openInBrowser } from './lifecycle.ts'

const welcome = (url: string) => `The demo is running at ${new URL(url).origin}
Its agent is scripted, and its repository is a sample. Ctrl+C ends it and removes all of it.
If no browser opened, this link signs in once:
${url}`

export function addDemoCommand(program: Command, cli: Cli): void {
  program
    .command('demo')
    .description('try Thorp with scripted agents; it is a throwaway workspace, and needs no account or network')
    .option('--print', 'print the sign-in link instead of opening it')
    .action(async (options: { print?: boolean }) => {
      const { runDemo } = await import('../demo.ts')
      await runDemo(async (link) => {
        cli.print(link, () => (options.print ? link.url : welcome(link.url)))
        if (!options.print) await openInBrowser(link.url)
      }).catch((error: unknown) => {
        printError(`thorp: ${describeProblem(toProblem(error))}`)
        process.exit(1)
      })
      process.exit()
    })
}
