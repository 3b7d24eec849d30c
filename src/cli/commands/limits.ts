import { type Command, Option } from 'commander'
import { providerNames } from '../../protocol/provider.ts'
import type { Cli } from '../cli.ts'
import { runJson } from '../format.ts'

const when = (at: number) => new Date(at).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' })

const lengthOf = (minutes: number) => (minutes < 24 * 60 ? `${minutes / 60} h` : `${minutes / 60 / 24} d`)

export function addLimitCommands(program: Command, cli: Cli): void {
  const { api, print } = cli

  program
    .command('go-on')
    .description('go on after a usage limit; at the reset, or now with another agent')
    .argument('<run>')
    .addOption(new Option('--with <handle>', 'the agent that goes on now').conflicts('cancel'))
    .option('--cancel', 'no longer wait for the reset')
    .action(async (id: string, options: { with?: string; cancel?: boolean }) => {
      if (options.with) {
        const run = await api.runs.handOver({ id, handle: options.with })
        return print(runJson(run), () => `Started. Watch @${run.handle}: thorp show ${run.id} --follow`)
      }
      const run = await api.runs.waitForReset({ id, wait: !options.cancel })
      print(runJson(run), () =>
        run.resumesFor && run.resetsAt ? `@${run.handle} goes on at ${when(run.resetsAt)}.` : 'It no longer waits.',
      )
    })

  program
    .command('allowance')
    .description('show what is left of your subscriptions; each figure is what its CLI last reported')
    .action(async () => {
      const [allowances, hosts] = await Promise.all([api.usage.allowances(), api.hosts.list()])
      cli.list(
        allowances.flatMap(({ windows, ...allowance }) => windows.map((window) => ({ ...allowance, ...window }))),
        {
          provider: ({ provider }) => providerNames[provider],
          machine: ({ hostId }) => hosts.find(({ id }) => id === hostId)?.name ?? '',
          limit: ({ minutes }) => lengthOf(minutes),
          left: ({ left }) => `${Math.round(left * 100)}%`,
          resets: ({ resetsAt }) => (resetsAt ? when(resetsAt) : ''),
        },
        'No CLI has reported an allowance. Only a subscription has one.',
      )
    })
}
