import type { Command } from 'commander'
import { appUrl } from '../../protocol/task.ts'
import type { Cli } from '../cli.ts'
import { lines } from '../output.ts'

export function addDevCommand(program: Command, { api, print }: Cli): void {
  program
    .command('dev')
    .description("run a task's app with its channel's dev command")
    .argument('<task>')
    .option('--log', 'print the end of its log instead')
    .option('--stop', 'stop it instead')
    .action(async (id: string, { log, stop }: { log?: boolean; stop?: boolean }) => {
      if (log) {
        const answer = await api.tasks.appLog({ id })
        return print(answer, () => answer.log.trimEnd() || 'It has printed nothing.')
      }
      const { app } = await (stop ? api.tasks.stopApp({ id }) : api.tasks.runApp({ id }))
      const url = app ? appUrl(app) : null
      print({ id, url, state: app?.state ?? 'stopped' }, () =>
        url ? lines(url, `Its log: thorp dev ${id} --log`, `Stop it: thorp dev ${id} --stop`) : 'Stopped.',
      )
    })
}
