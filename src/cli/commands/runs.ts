import type { Command } from 'commander'
import type { TranscriptEntry } from '../../protocol/reports.ts'
import type { Cli } from '../cli.ts'
import { formatEntry, publicationLines, runJson } from '../format.ts'
import { printError, table } from '../output.ts'
import { sessionJson } from './sessions.ts'

const isRun = (id: string) => id.startsWith('run_')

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
    stop: "end a session or a run; a run's work is saved on its branch and not pushed",
    interrupt: 'end the active turn of a session or a run',
  }
  for (const name of ['stop', 'interrupt'] as const) {
    program
      .command(name)
      .description(endings[name])
      .argument('<session>', "its id or name, or a run's id")
      .action(async (id: string) => {
        if (!isRun(id)) {
          const buddy = await api.sessions[name]({ id })
          return print(sessionJson(buddy), () => `${name === 'stop' ? 'Stopped' : 'Interrupted'} ${buddy.name}.`)
        }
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
    .description('print the transcript of a run or a session')
    .argument('<id>')
    .option('--given', 'print exactly what the agent was given instead')
    .action(async (id: string, options: { given?: boolean }) => {
      if (options.given) {
        const given = await api.runs.given({ id })
        return print(given, () => (given ? [given.brief, given.context, given.request].join('\n\n') : 'Nothing yet.'))
      }
      const entries: TranscriptEntry[] = []
      for (let more = true; more; ) {
        const range = { id, after: entries.at(-1)?.seq ?? -1 }
        const page = await (isRun(id) ? api.runs.transcript(range) : api.sessions.history(range))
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
    .description("print what a run changed, or what is not committed in a session's folder")
    .argument('<id>')
    .action(async (id: string) => {
      const diff = await (isRun(id) ? api.runs.diff({ id }) : api.sessions.changes({ id }))
      print(diff, () => diff.patch.trimEnd() || 'No changes.')
      if (diff.truncated) printError('The diff is too large to show whole. Ask git for all of it.')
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
