import type { Command } from 'commander'
import type { Cli } from '../cli.ts'
import { publicationLines, runJson } from '../format.ts'
import { printError, table } from '../output.ts'

export function addRunCommands(program: Command, { api, print }: Cli): void {
  program
    .command('runs')
    .description('list runs, oldest first')
    .argument('[channel]')
    .action(async (channel?: string) => {
      const runs = (await api.runs.list({ channel })).map(runJson)
      const rows = runs.map((run) => [
        run.id,
        `@${run.handle}`,
        run.state,
        run.pullRequestUrl ?? run.branch ?? '',
        run.excerpt,
      ])
      print(runs, () => table(rows) || 'No runs yet. Mention an agent: thorp post CHANNEL "@claude ..."')
    })

  program
    .command('stop')
    .description('stop a run; its work is saved on its branch and not pushed')
    .argument('<run>')
    .action(async (id: string) => {
      await api.runs.stop({ id })
      const run = await api.runs.wait({ id })
      print(runJson(run), () => [`The run is ${run.state}.`, ...publicationLines(id, run.publication)].join('\n'))
    })

  program
    .command('diff')
    .description('print what a run changed')
    .argument('<run>')
    .action(async (id: string) => {
      const diff = await api.runs.diff({ id })
      print(diff, () => diff.patch.trimEnd() || 'No changes.')
      if (diff.truncated) printError("The diff is too large to show whole. The run's branch has all of it.")
    })

  program
    .command('publish')
    .description("push an ended run's branch and open its pull request")
    .argument('<run>')
    .action(async (id: string) => {
      const run = await api.runs.publish({ id })
      if (run.publication?.problem) process.exitCode = 1
      print(runJson(run), () => publicationLines(id, run.publication).join('\n'))
    })
}
