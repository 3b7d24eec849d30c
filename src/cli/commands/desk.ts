import type { Command } from 'commander'
import type { Answer } from '../../protocol/session-events.ts'
import { choice, textOrInput } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { formatRequest } from '../format.ts'
import { channelNames } from '../look-up.ts'
import { headed } from '../output.ts'

type Lasting = { for?: 'task' | 'channel' }

export function addDeskCommands(program: Command, cli: Cli): void {
  const { api, print } = cli

  async function send(id: string, answer: Answer, done: string, options: Lasting = {}): Promise<void> {
    await api.desk.answer({ id, answer, ...options })
    // An approval does not wait for its confirmation.
    const here =
      answer.type === 'approve' && cli.joined && (await (await import('../confirm.ts')).showConfirmations(cli.home))
    const instead = { waiting: 'Sent. It waits for your confirmation, above.', refused: 'Refused on this machine.' }
    print({ id }, () => (here && here !== 'confirmed' ? instead[here] : done))
  }

  program
    .command('desk')
    .description('list what waits for you, oldest first')
    .action(async () => {
      const requests = await api.desk.list()
      const channel = await channelNames(cli)
      const blocks = requests.map((request) => formatRequest(request, channel(request.channelId)))
      print(requests, () => blocks.join('\n\n') || 'Nothing is waiting for you.', headed)
    })

  program
    .command('approve')
    .description('approve one request')
    .argument('<request>')
    .addOption(
      choice(
        '--for <task|channel>',
        'also approve similar requests until the task ends; channel: allow its host for the whole channel',
        ['task', 'channel'],
      ),
    )
    .action((id: string, options: Lasting) =>
      send(id, { type: 'approve' }, options.for ? `Allowed for the ${options.for}.` : 'Approved.', options),
    )

  program
    .command('deny')
    .description('deny one request')
    .argument('<request>')
    .argument('[reason...]', 'for the agent')
    .action((id: string, words: string[]) =>
      send(id, { type: 'deny', reason: words.join(' ') || undefined }, 'Denied.'),
    )

  program
    .command('dismiss')
    .description('take a failure off the desk')
    .argument('<request>')
    .action(async (id: string) => {
      await api.desk.dismiss({ id })
      print({ id }, () => 'Dismissed.')
    })

  program
    .command('answer')
    .description("answer an agent's question")
    .argument('<request>')
    .argument('<text...>', 'one text for each of its questions')
    .action(async (id: string, texts: string[]) => {
      const request = (await api.desk.list()).find((request) => request.id === id)
      const questions = request?.kind === 'question' ? request.questions : []
      const given = await Promise.all((questions.length === 1 ? [texts.join(' ')] : texts).map(textOrInput))
      const answers = Object.fromEntries(
        questions.slice(0, given.length).map(({ id }, i) => [id, given.slice(i, i + 1)]),
      )
      await send(id, { type: 'reply', answers }, 'Answered.')
    })
}
