import type { Command } from 'commander'
import type { Api } from '../../protocol/client.ts'
import { offeredHandle } from '../../protocol/mentions.ts'
import type { Message, Run } from '../../protocol/model.ts'
import { count, textOrInput } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { download } from '../files.ts'
import { formatMessages } from '../format.ts'
import { headed, lines, printError } from '../output.ts'
import { wakeHint } from './post.ts'

const PAGE = 1000

/** A channel's newest messages, oldest first, with their runs. */
export async function readHistory(api: Api, channel: string, limit: number, thread?: string) {
  let messages: Message[] = []
  const runs: Run[] = []
  for (let more = true; more && messages.length < limit; ) {
    const range = { before: messages[0]?.seq, limit: Math.min(PAGE, limit - messages.length) }
    const page = await api.messages.list({ channel, thread, flat: true, ...range })
    messages = page.messages.concat(messages)
    runs.push(...page.runs)
    more = page.more
  }
  return { messages, runs }
}

export function addMessageCommands(program: Command, cli: Cli): void {
  const { api, print } = cli

  program
    .command('edit')
    .description('change the text of a message of yours; this wakes nobody')
    .arguments('<message> <text>')
    .action(async (id: string, text: string) => {
      print(await api.messages.edit({ id, text: await textOrInput(text) }), () => 'Edited.')
      for (const offer of cli.json() ? [] : await api.messages.offers({ id }))
        printError(lines(offer.text, wakeHint(id, offeredHandle(offer.problem) ?? '')))
    })

  program
    .command('delete')
    .description('delete a message and its files')
    .argument('<message>')
    .action(async (id: string) => print(await api.messages.delete({ id }), () => 'Deleted.'))

  program
    .command('download')
    .description('save an attachment')
    .argument('<attachment>', 'its id, from "thorp history"')
    .argument('<file>', 'where to save it; an existing file is never replaced')
    .action(async (id: string, path: string) => {
      await download(cli.hub, id, path)
      print({ path }, () => `Saved ${path}.`)
    })

  program
    .command('history')
    .description("print a channel's messages; oldest first, thread replies included")
    .argument('<channel>')
    .option('--limit <n>', 'only the newest n', count)
    .option('--thread <message>', 'only the thread of this message')
    .action(async (channel: string, options: { limit?: number; thread?: string }) => {
      const { messages, runs } = await readHistory(api, channel, options.limit ?? Infinity, options.thread)
      print(messages, () => formatMessages(messages, runs) || 'No messages yet.', headed)
    })
}
