import type { Command } from 'commander'
import { ProblemError, toProblem } from '../../protocol/problem.ts'
import type { Check } from '../../protocol/reports.ts'
import type { Cli } from '../cli.ts'

/** A Thorp that is not running is itself the first cause. */
function whenDown(error: unknown): Check[] {
  if (!(error instanceof ProblemError) || error.problem.code !== 'unreachable') throw error
  return [{ check: 'host', ok: false, detail: error.message, finding: error.problem }]
}

const format = ({ check, ok, detail }: Check) =>
  `${ok ? 'ok  ' : 'FAIL'}  ${check.padEnd(10)}  ${detail.replaceAll('\n', `\n${' '.repeat(18)}`)}`

export function addDoctorCommand(program: Command, cli: Cli): void {
  const { api, print } = cli
  program
    .command('doctor')
    .description('find out why no reply came; exit 1 if a check fails')
    .argument('[channel]', 'look at this channel and its last mention')
    .option('--message <message>', 'look at this message')
    .action(async (channel: string | undefined, options: { message?: string }) => {
      const local = await (await import('../local-checks.ts')).localFailures(cli)
      const asked = await api.doctor.check({ channel, ...options }).catch((error: unknown) => {
        // A damaged database has been named already.
        return local.some(({ finding }) => finding.code === toProblem(error).code) ? [] : whenDown(error)
      })
      const checks = [...local, ...asked]
      const cause = checks.find(({ ok }) => !ok)
      if (cause) process.exitCode = 1
      print(
        checks,
        () =>
          `${checks.map(format).join('\n')}\n\n${cause ? `The cause is the first that fails: ${cause.check}.` : 'Nothing is wrong.'}`,
        (line) => (line.startsWith('FAIL') ? 'red' : undefined),
      )
    })
}
