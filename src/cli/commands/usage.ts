import type { Command } from 'commander'
import type { Spend, UsageReport } from '../../protocol/usage.ts'
import { choice, count } from '../arguments.ts'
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
  by: keyof typeof ROWS
  days: number
  limit: number
  session?: string
}

function describe(report: UsageReport, by: keyof typeof ROWS, days: number): string {
  const { total, runs, runCount, subscription } = report
  const period = days === 1 ? 'today' : `in the last ${days} days`
  if (runCount === 0) return `No run has spent anything ${period}.`
  return lines(
    table([[by.toUpperCase(), ...HEADINGS], ...ROWS[by](report), row(`All ${period}`, total)], terminalWidth()),
    by === 'run' &&
      runs.length < runCount &&
      `These are the costliest ${runs.length} of ${runCount} runs; see --limit.`,
    ...marksOf(total),
    subscription && 'Under a subscription these are list prices, not a bill.',
  )
}

export function addUsageCommands(program: Command, { api, print }: Cli): void {
  program
    .command('usage')
    .description('show what runs have spent')
    .argument('[channel]')
    .addOption(choice('--by <group>', 'how to break it down', Object.keys(ROWS)).default('agent'))
    .option('--days <n>', 'how many days, today included', count, 30)
    .option('--limit <n>', 'how many runs to list', count, 20)
    .option('--session <session>', 'show one session instead, by its id or name')
    .action(async (channel: string | undefined, { by, days, limit, session }: Options) => {
      if (session) {
        const spend = await api.usage.session({ id: session })
        return print(spend, () => describeSession(session, spend))
      }
      const { timeZone } = Intl.DateTimeFormat().resolvedOptions()
      const report = await api.usage.report({ channel, days, limit, timeZone })
      print(report, () => describe(report, by, days))
    })
}
