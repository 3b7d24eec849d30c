import type { Command } from 'commander'
import type { TranscriptEntry } from '../../protocol/reports.ts'
import type { Cli } from '../cli.ts'
import { formatEntry, publicationLines, runJson } from '../format.ts'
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

  const endings = {
    stop: 'stop a run; its work is saved on its branch and not pushed',
    interrupt: "as stop, but a resident's session stays open",
  }
  for (const name of ['stop', 'interrupt'] as const) {
    program
      .command(name)
      .description(endings[name])
      .argument('<run>')
      .action(async (id: string) => {
        await api.runs[name]({ id })
        const run = await api.runs.wait({ id })
        print(runJson(run), () => [`The run is ${run.state}.`, ...publicationLines(id, run.publication)].join('\n'))
      })
  }

  program
    .command('retry')
    .description('run the mention of a failed or stopped run again, from its saved work')
    .argument('<run>')
    .action(async (id: string) => {
      const run = await api.runs.retry({ id })
      print(runJson(run), () => `Started ${run.id}.`)
    })

  program
    .command('show')
    .description("print a run's transcript")
    .argument('<run>')
    .option('--given', 'print exactly what the agent was given instead')
    .action(async (id: string, options: { given?: boolean }) => {
      if (options.given) {
        const given = await api.runs.given({ id })
        return print(given, () => (given ? [given.brief, given.context, given.request].join('\n\n') : 'Nothing yet.'))
      }
      const entries: TranscriptEntry[] = []
      for (let more = true; more; ) {
        const page = await api.runs.transcript({ id, after: entries.at(-1)?.seq })
        entries.push(...page.entries)
        more = page.more
      }
      print(entries, () => entries.flatMap((entry) => formatEntry(entry) ?? []).join('\n') || 'Nothing yet.')
    })

  program
    .command('act')
    .description('carry out an action that a run proposed, with your own rights')
    .arguments('<run> <action>')
    .action(async (id: string, proposal: string) => print(runJson(await api.runs.act({ id, proposal })), () => 'Done.'))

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
