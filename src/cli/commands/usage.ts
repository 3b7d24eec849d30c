import type { Command } from 'commander'
import { oneLine } from '../../protocol/text.ts'
import { type SessionsReport, type Spend, together, type UsageReport } from '../../protocol/usage.ts'
import { choice, count, dollars } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { lines, terminalWidth } from '../output.ts'
import { table } from '../table.ts'

export function cost({ usd, estimated, incomplete }: Spend): string {
  if (usd === null) return 'unknown'
  const digits = usd > 0 && usd < 0.01 && { maximumSignificantDigits: 2 }
  const amount = usd.toLocaleString('en', { style: 'currency', currency: 'USD', ...digits })
  return `${estimated ? '~' : ''}${amount}${incomplete ? '+' : ''}`
}

const row = (name: string, spend: Spend, ...more: string[]) => [
  name,
  cost(spend),
  spend.inputTokens.toLocaleString('en'),
  spend.outputTokens.toLocaleString('en'),
  ...more,
]

const isUsed = ({ usd, incomplete }: Spend) => Boolean(usd) || incomplete

const ROWS = {
  agent: ({ agents }) => agents.map((agent) => row(`@${agent.handle}`, agent)),
  channel: ({ channels }) => channels.map((channel) => row(`#${channel.name}`, channel)),
  day: ({ days }) => days.filter(isUsed).map((day) => row(day.day, day)),
  run: ({ runs }) => runs.map((run) => row(run.runId, run, run.excerpt)),
} satisfies Record<string, (report: UsageReport) => string[][]>

const HEADINGS = ['COST', 'TOKENS IN', 'TOKENS OUT']

const marksOf = ({ usd, estimated, incomplete }: Spend) => [
  ...(estimated ? ['~ An estimate, from tokens and list prices.'] : []),
  ...(incomplete && usd !== null ? ['+ Some work has no known price and is left out.'] : []),
]

const describeSession = (name: string, spend: Spend | null) =>
  spend ? [table([['SESSION', ...HEADINGS], row(name, spend)]), ...marksOf(spend)].join('\n') : 'Nothing is on record.'

interface Options {
  by: keyof typeof ROWS | 'session'
  days: number
  limit: number
  session?: string
}

function describe(report: UsageReport, own: SessionsReport | undefined, { by, days }: Options): string {
  const { runs, runCount, subscription } = report
  const period = days === 1 ? 'today' : `in the last ${days} days`
  const uncounted = Boolean(own?.uncounted.length) && `Your sessions on ${own?.uncounted.join(', ')} are not counted.`
  if (runCount === 0 && !own?.sessionCount) return lines(`No run has spent anything ${period}.`, uncounted)
  const { total, days: byDay } = together(report, own)
  const rows =
    by === 'session'
      ? [...(own?.sessions ?? []).map((it) => row(it.id, it, oneLine(it.task, 60))), row('Runs', report.total)]
      : [
          ...ROWS[by]({ ...report, days: byDay }),
          ...(own?.sessionCount && by !== 'day' ? [row('Your own sessions', own.total)] : []),
        ]
  const [unpriced] = [...report.unpricedModels, ...(own?.unpricedModels ?? [])]
  return lines(
    table([[by.toUpperCase(), ...HEADINGS], ...rows, row(`All ${period}`, total)], terminalWidth()),
    by === 'run' &&
      runs.length < runCount &&
      `These are the costliest ${runs.length} of ${runCount} runs; see --limit.`,
    ...marksOf(total),
    unpriced !== undefined && `To count ${unpriced}: thorp price set MODEL --input DOLLARS --output DOLLARS`,
    uncounted,
    subscription && 'Under a subscription these are list prices, not a bill.',
  )
}

const rate = (text: string) => (/^\$?0+(\.0*)?$/.test(text) ? 0 : dollars(text))

function addPriceCommands(program: Command, { api, list, print }: Cli): void {
  const price = program.command('price').description('give a price to a model that has no list price')

  price
    .command('list')
    .description('list the prices that were given, in US dollars for a million tokens')
    .action(async () =>
      list(
        await api.usage.prices(),
        {
          model: ({ model }) => model,
          input: ({ input }) => `${input}`,
          cached: ({ cachedInput }) => `${cachedInput}`,
          output: ({ output }) => `${output}`,
        },
        'No prices have been given. "thorp usage" names a model that needs one.',
      ),
    )

  price
    .command('set')
    .description("set a model's price, for its earlier work too")
    .argument('<model>')
    .requiredOption('--input <dollars>', 'for a million input tokens', rate)
    .requiredOption('--output <dollars>', 'for a million output tokens', rate)
    .option('--cached-input <dollars>', 'for a million input tokens from the cache; by default as --input', rate)
    .action(async (model: string, rates: { input: number; output: number; cachedInput?: number }) =>
      print(await api.usage.setPrice({ model, ...rates }), () => 'Set.'),
    )

  price
    .command('remove')
    .description("take a model's price away")
    .argument('<model>')
    .action(async (model: string) => print(await api.usage.removePrice({ model }), () => 'Removed.'))
}

export function addUsageCommands(program: Command, cli: Cli): void {
  const { api, print } = cli
  program
    .command('usage')
    .description('show what runs and your own sessions have spent')
    .argument('[channel]')
    .addOption(choice('--by <group>', 'how to break it down', [...Object.keys(ROWS), 'session']).default('agent'))
    .option('--days <n>', 'how many days, today included', count, 30)
    .option('--limit <n>', 'how many runs or sessions to list', count, 20)
    .option('--session <session>', 'show one session instead, by its id or name')
    .action(async (channel: string | undefined, options: Options) => {
      const { days, limit, session } = options
      if (session) {
        const spend = await api.usage.session({ id: session })
        return print(spend, () => describeSession(session, spend))
      }
      const { timeZone } = Intl.DateTimeFormat().resolvedOptions()
      const report = await api.usage.report({ channel, days, limit, timeZone })
      const own = channel ? undefined : await api.usage.sessions({ days, limit, timeZone })
      print({ ...report, own }, () => describe(report, own, options))
    })
  addPriceCommands(program, cli)
}
