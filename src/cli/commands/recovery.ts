import type { Command } from 'commander'
import type { Recovery } from '../../protocol/team.ts'
import { textOrInput } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { day, some } from '../output.ts'

const channels = (count: number) => some(count, 'private channel')

function describe({ codeMadeAt, lockouts }: Recovery): string {
  const code = codeMadeAt
    ? `Your recovery code was made on ${day(codeMadeAt)}.`
    : 'You have no recovery code. To make one: thorp recovery create'
  if (lockouts.length === 0) return `${code}\nYou are not locked out of any channel.`
  return [
    code,
    `You were signed in again, which locked you out of ${channels(lockouts.length)}:`,
    ...lockouts.map(({ opensAt }) =>
      opensAt ? `  One opens on ${day(opensAt)}.` : '  One opens when a member adds you back.',
    ),
    'The recovery code that you had before opens them now: thorp recovery use CODE',
  ].join('\n')
}

export function addRecoveryCommands(program: Command, { api, print }: Cli): void {
  const group = program
    .command('recovery')
    .description('get back into your private channels; for when you have lost every device')

  group
    .command('show')
    .description('say whether you have a recovery code, and how many channels you are locked out of')
    .action(async () => {
      const recovery = await api.people.recovery()
      print(recovery, () => describe(recovery))
    })

  group
    .command('create')
    .description('make a recovery code that replaces your previous one; it is shown only once')
    .action(async () => {
      const made = await api.people.createRecoveryCode()
      print(made, () => `${made.code}\n\nKeep it away from your devices. It is not shown again.`)
    })

  group
    .command('use')
    .description('open your private channels, and sign your other devices out')
    .argument('<code>', 'or - to read it from standard input')
    .action(async (code: string) => {
      const result = await api.people.recover({ code: await textOrInput(code) })
      print(
        result,
        () => `Opened ${channels(result.opened)}. The code is used up; to make another: thorp recovery create`,
      )
    })
}
