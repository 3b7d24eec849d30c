import { setTimeout as sleep } from 'node:timers/promises'
import type { Command } from 'commander'
import type { Api } from '../../protocol/client.ts'
import type { Run } from '../../protocol/model.ts'
import type { TranscriptEntry } from '../../protocol/reports.ts'
import { oneLine } from '../../protocol/text.ts'
import { count } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { formatEntry, publicationLines, runJson, sessionJson, TASK_LENGTH } from '../format.ts'
import { channelNames } from '../look-up.ts'
import { ago, lines, printText } from '../output.ts'
import { setupPrinter } from '../setup-progress.ts'

const FOLLOW_POLL_MS = 500

const isRun = (id: string) => id.startsWith('run_')

async function hasEnded(api: Api, id: string, onRun: (run: Run) => void): Promise<boolean> {
  if (!isRun(id)) return (await api.sessions.get({ id })).state.activity === 'exited'
  const run = await api.runs.get({ id })
  onRun(run)
  return run.endedAt !== null
}

/** A transcript a page at a time; with `follow`, also as it grows. */
async function* pagesOf(api: Api, id: string, follow: boolean): AsyncGenerator<TranscriptEntry[]> {
  const printSetup = setupPrinter()
  for (let after = -1; ; ) {
    // Asked first, so that the last page has all that came before the end.
    const last = !follow || (await hasEnded(api, id, printSetup))
    const { entries, more } = await (isRun(id)
      ? api.runs.transcript({ id, after })
      : api.sessions.history({ id, after }))
    yield entries
    after = entries.at(-1)?.seq ?? after
    if (more) continue
    if (last) return
    await sleep(FOLLOW_POLL_MS)
  }
}

async function show({ api, json, print }: Cli, id: string, follow: boolean): Promise<void> {
  const entries: TranscriptEntry[] = []
  for await (const page of pagesOf(api, id, follow)) {
    entries.push(...page)
    const text = lines(...page.map(formatEntry))
    if (text && !json()) printText(text)
  }
  if (json() || entries.length === 0) print(entries, () => 'Nothing yet.')
  if (follow && isRun(id) && !json()) printText(`\n${describeEnd(await api.runs.get({ id }))}`)
}

const describeEnd = ({ id, state, publication }: Run) =>
  lines(state === 'failed' ? 'The run has failed.' : `The run is ${state}.`, ...publicationLines(id, publication))

export function addRunCommands(program: Command, cli: Cli): void {
  const { api, print } = cli

  program
    .command('runs')
    .description('list runs, oldest first')
    .argument('[channel]')
    .option('--limit <n>', 'only the newest n', count)
    .action(async (channel: string | undefined, options: { limit?: number }) => {
      const [runs, names] = await Promise.all([api.runs.list({ channel, ...options }), channelNames(cli)])
      cli.list(
        runs.map(runJson),
        {
          run: ({ id }) => id,
          channel: ({ channelId }) => !channel && `#${names(channelId)}`,
          agent: ({ handle }) => `@${handle}`,
          state: ({ state }) => state,
          age: ({ createdAt }) => ago(createdAt),
          change: ({ publish }) => publish !== 'none' && publish,
          task: ({ excerpt, handle }) => oneLine(excerpt.replace(`@${handle} `, ''), TASK_LENGTH),
          where: ({ pullRequestUrl, branch }) => pullRequestUrl ?? branch,
        },
        'No runs yet. Mention an agent: thorp post CHANNEL "@claude ..."',
      )
    })

  const endings = {
    stop: "end a session or a run; a run's work is saved on its branch and not pushed",
    interrupt: 'end the active turn of a session or a run',
  }
  for (const name of ['stop', 'interrupt'] as const) {
    program
      .command(name)
      .description(endings[name])
      .argument('<run|session>')
      .action(async (id: string) => {
        if (!isRun(id)) {
          const buddy = await api.sessions[name]({ id })
          return print(sessionJson(buddy), () => `${name === 'stop' ? 'Stopped' : 'Interrupted'} ${buddy.name}.`)
        }
        await api.runs[name]({ id })
        const run = await api.runs.wait({ id })
        print(runJson(run), () => describeEnd(run))
      })
  }

  program
    .command('retry')
    .description('start a failed or stopped run again; it goes on from its saved work')
    .argument('<run>')
    .action(async (id: string) => {
      const run = await api.runs.retry({ id })
      print(runJson(run), () => `Started. Watch @${run.handle}: thorp show ${run.id} --follow`)
    })

  program
    .command('show')
    .description('print the transcript of a run or a session')
    .argument('<run|session>')
    .option('--follow', 'keep printing until it ends')
    .option('--given', "print exactly what a run's agent was given instead")
    .action(async (id: string, options: { given?: boolean; follow?: boolean }) => {
      if (!options.given) return show(cli, id, options.follow === true)
      const given = await api.runs.given({ id })
      print(given, () => (given ? [given.brief, given.context, given.request].join('\n\n') : 'Nothing yet.'))
    })

  program
    .command('act')
    .description('carry out an action that a run proposed; it is done with your rights')
    .argument('<run>')
    .argument('<action>', "its id, from the run's reply")
    .action(async (id: string, proposal: string) => print(runJson(await api.runs.act({ id, proposal })), () => 'Done.'))
}
