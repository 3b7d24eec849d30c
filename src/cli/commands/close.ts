import type { Command } from 'commander'
import { hasUnpushed } from '../../protocol/task.ts'
import { stopRunsOption } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { channelNames } from '../look-up.ts'
import { lines } from '../output.ts'
import { taskJson } from './tasks.ts'

export function addCloseCommand(program: Command, cli: Cli): void {
  program
    .command('close')
    .description('close a task and its pull request; its worktree is removed')
    .argument('<task>')
    .addOption(stopRunsOption())
    .action(async (id: string, options: { stopRuns?: boolean }) => {
      const [task, names] = await Promise.all([cli.api.tasks.close({ id, ...options }), channelNames(cli)])
      cli.print(taskJson(task, names(task.channelId)), () =>
        lines(
          'Closed.',
          ...(hasUnpushed(task) ? [`Its work is not pushed, and stays on the branch ${task.change?.branch}.`] : []),
          ...(task.worktree ? [`Its worktree stays in ${task.worktree}. See why: thorp storage`] : []),
        ),
      )
    })
}
