import type { Command } from 'commander'
import { ProblemError } from '../../protocol/problem.ts'
import type { Check } from '../../protocol/reports.ts'
import type { Cli } from '../cli.ts'

/** A Thorp that is not running is itself the first cause. */
function whenDown(error: unknown): Check[] {
  if (!(error instanceof ProblemError) || error.problem.code !== 'unreachable') throw error
  return [{ check: 'host', ok: false, detail: error.message, finding: error.problem }]
}

const format = ({ check, ok, detail }: Check) =>
  `${ok ? 'ok  ' : 'FAIL'}  ${check.padEnd(10)}  ${detail.replaceAll('\n', `\n${' '.repeat(18)}`)}`

export function addDoctorCommand(program: Command, { api, print }: Cli): void {
  program
    .command('doctor')
    .description('find out why no reply came; exit 1 if a check fails')
    .argument('[channel]', 'look at this channel and its last mention')
    .option('--message <message>', 'look at this message')
    .action(async (channel: string | undefined, options: { message?: string }) => {
      const checks = await api.doctor.check({ channel, ...options }).catch(whenDown)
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
