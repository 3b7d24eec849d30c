import type { Command } from 'commander'
import { describeProblem } from '../../protocol/problem.ts'
import type { Schedule } from '../../protocol/schedule.ts'
import { oneLine } from '../../protocol/text.ts'
import { textOrInput } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { needsSetting } from '../command.ts'
import { TASK_LENGTH } from '../format.ts'
import { channelNames, peopleNames } from '../look-up.ts'
import { lines } from '../output.ts'

const EXAMPLES = `
Examples:
  thorp schedule add web "0 9 * * MON-FRI" "@claude fix what failed in last night's build"
  thorp schedule add web @weekly "@codex update the dependencies" --time-zone Asia/Tokyo`

const CRON = 'minute, hour, day, month and weekday in quotes, or a name such as @daily'

const timeIn = ({ timeZone }: Schedule, at: number) =>
  new Date(at).toLocaleString(undefined, {
    timeZone,
    weekday: 'short',
    year: 'numeric',
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
  })

function stateLines(schedule: Schedule): string {
  const { id, next, paused, timeZone } = schedule
  if (paused)
    return lines(paused.problem ? describeProblem(paused.problem) : 'Paused.', `To go on: thorp schedule resume ${id}`)
  return lines(`Next times, in ${timeZone}:`, ...next.map((at) => `  ${timeIn(schedule, at)}`))
}

function describe(schedule: Schedule): string {
  const { cron, text, last, skipped } = schedule
  return lines(
    `${cron}  ${text}`,
    last && `Last time: ${timeIn(schedule, last.at)}, ${last.outcome} (${last.messageId})`,
    last?.missed ? `That made up for ${timeIn(schedule, last.missed)}.` : null,
    skipped && `Left out: ${timeIn(schedule, skipped.at)}. ${describeProblem(skipped.problem)}`,
    stateLines(schedule),
  )
}

export function addScheduleCommands(program: Command, cli: Cli): void {
  const { api, print } = cli
  const group = program.command('schedule').description('repeat a mention at set times')
  const onOne = (name: string, description: string) =>
    group.command(name).description(description).argument('<schedule>')
  const printState = (schedule: Schedule) => print(schedule, () => stateLines(schedule))

  group
    .command('add')
    .description('post a mention in your name at the times of a cron pattern')
    .argument('<channel>')
    .argument('<cron>', CRON)
    .argument('<text>')
    .option('--time-zone <zone>', "such as Europe/Paris (default: this machine's)")
    .addHelpText('after', EXAMPLES)
    .action(async (channel: string, cron: string, text: string, options: { timeZone?: string }) => {
      const { timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone } = options
      const schedule = await api.schedules.add({ channel, cron, timeZone, text: await textOrInput(text) })
      print(schedule, () => lines(`Added ${schedule.id}.`, stateLines(schedule)))
    })

  group
    .command('list')
    .description('list schedules, oldest first')
    .argument('[channel]')
    .action(async (channel: string | undefined) => {
      const [all, channels, people] = await Promise.all([
        api.schedules.list({ channel }),
        channelNames(cli),
        peopleNames(cli),
      ])
      const isShared = new Set(all.map(({ ownerId }) => ownerId)).size > 1
      cli.list(
        all,
        {
          schedule: ({ id }) => id,
          channel: ({ channelId }) => !channel && `#${channels(channelId)}`,
          owner: ({ ownerId }) => isShared && people(ownerId),
          cron: ({ cron }) => cron,
          next: (it) => (it.next[0] ? `${timeIn(it, it.next[0])} (${it.timeZone})` : 'paused'),
          last: ({ last }) => last?.outcome,
          text: ({ text }) => oneLine(text, TASK_LENGTH),
        },
        'No schedules yet. Add one: thorp schedule add CHANNEL @daily "@claude ..."',
      )
    })

  onOne('show', "print a schedule's text, its last outcome and its next times").action(async (id: string) => {
    const schedule = await api.schedules.get({ id })
    print(schedule, () => describe(schedule))
  })

  onOne('set', "change a schedule's text or times")
    .hook('preAction', needsSetting)
    .option('--cron <cron>', CRON)
    .option('--time-zone <zone>', 'such as Europe/Paris')
    .option('--text <text>', 'its new text, or - to read it from standard input')
    .action(async (id: string, { text, ...timing }: { text?: string; cron?: string; timeZone?: string }) =>
      printState(await api.schedules.update({ id, ...timing, text: text && (await textOrInput(text)) })),
    )

  onOne('run', 'post a schedule now, apart from its times').action(async (id: string) => {
    const schedule = await api.schedules.run({ id })
    print(schedule, () => `Posted ${schedule.last?.messageId}.`)
  })

  onOne('pause', 'pause a schedule; work under way goes on').action(async (id: string) =>
    printState(await api.schedules.pause({ id })),
  )

  onOne('resume', 'let a paused schedule go on from its next time').action(async (id: string) =>
    printState(await api.schedules.resume({ id })),
  )

  onOne('remove', 'remove a schedule; its messages and tasks stay').action(async (id: string) =>
    print(await api.schedules.remove({ id }), () => 'Removed.'),
  )
}
