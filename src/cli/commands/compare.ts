import type { Command } from 'commander'
import type { Comparison } from '../../protocol/api/comparisons.ts'
import { checkOf } from '../../protocol/check.ts'
import { hasUnpushed } from '../../protocol/task.ts'
import { stopRunsOption } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { formatMessages } from '../format.ts'
import { headed, joinSome, lines, terminalWidth } from '../output.ts'
import { listing } from '../table.ts'
import { describeChange, sizeOf, taskJson } from './tasks.ts'
import { cost } from './usage.ts'

const comparisonJson = (comparison: Comparison) => ({
  ...comparison,
  entries: comparison.entries.map((entry) => ({ ...entry, task: taskJson(entry.task, undefined) })),
})

function describe({ entries, chosenId }: Comparison): string {
  const figures = listing(
    entries,
    {
      task: ({ task }) => task.id,
      agent: ({ handle }) => `@${handle}`,
      state: ({ task, runs }) => (chosenId ? `${task.id === chosenId ? '' : 'not '}chosen` : runs.at(-1)?.state),
      check: ({ task }) => checkOf(task) !== 'none' && checkOf(task),
      change: ({ task }) => sizeOf(task) || 'no changes',
      cost: ({ spend }) => spend && cost(spend),
      where: ({ task }) => task.change?.pullRequest?.url ?? task.change?.branch,
    },
    terminalWidth(),
  )
  const replies = entries.map(({ replies }) => formatMessages(replies, []))
  return joinSome('\n\n', [
    ...replies,
    figures,
    !chosenId && 'See a change: thorp diff TASK   Publish one: thorp choose TASK',
  ])
}

export function addCompareCommands(program: Command, { api, print }: Cli): void {
  program
    .command('compare')
    .description(
      'show a comparison of agents\' work; it has their replies, checks, sizes and costs, and "thorp post --compare" starts one',
    )
    .argument('<message|task>', 'its request, or one of its tasks')
    .action(async (id: string) => {
      const comparison = await api.comparisons.get({ id })
      print(comparisonJson(comparison), () => describe(comparison), headed)
    })

  program
    .command('choose')
    .description('publish one task of a comparison; the others are closed, and their work stays on their branches')
    .argument('<task>')
    .option('--instead', 'replace an earlier choice, and close its pull request')
    .addOption(stopRunsOption())
    .action(async (id: string, options: { instead?: boolean; stopRuns?: boolean }) => {
      const comparison = await api.comparisons.choose({ id, ...options })
      if (comparison.entries.some(({ task }) => task.id === id && task.problem)) process.exitCode = 1
      const outcomes = comparison.entries.map(({ handle, task }) =>
        task.id === id
          ? `Chose @${handle}. ${describeChange(task)}`
          : hasUnpushed(task) && `The work of @${handle} stays on the local branch ${task.change?.branch}.`,
      )
      print(comparisonJson(comparison), () => lines(...outcomes))
    })
}
