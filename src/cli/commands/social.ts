import type { Command } from 'commander'
import type { Channel, Message } from '../../protocol/model.ts'
import { count, gather, textOrInput } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { formatMessages } from '../format.ts'
import { placeNames } from '../look-up.ts'
import { headed } from '../output.ts'
import { readHistory } from './messages.ts'
import { post } from './post.ts'

const PAGE = 1000

const DM_EXAMPLES = `
Examples:
  thorp dm                          # your conversations
  thorp dm Olivia                   # prints this one, and marks it as read
  thorp dm Olivia "Lunch at noon?"`

async function listMentions(cli: Cli, options: { unread?: boolean; limit: number; markRead?: boolean }) {
  const found: (Message & { unread: boolean })[] = []
  for (let more = true; more && found.length < options.limit; ) {
    const range = { before: found.at(-1)?.seq, limit: Math.min(PAGE, options.limit - found.length) }
    const page = await cli.api.mentions.list({ unread: options.unread, ...range })
    if (options.markRead) await cli.api.mentions.markRead({ ids: page.mentions.map(({ message }) => message.id) })
    found.push(...page.mentions.map(({ message, unread }) => ({ ...message, unread })))
    more = page.more
  }
  const names = await placeNames(cli)
  const format = (message: (typeof found)[number]) =>
    `${names(message.channelId)}${message.unread ? ' (unread)' : ''}  ${formatMessages([message], [])}`
  cli.print(found, () => found.map(format).join('\n\n') || 'No mentions.', headed)
}

async function listDirects(cli: Cli) {
  const [directs, unread, names] = await Promise.all([
    cli.api.directs.list({}),
    cli.api.push.addressed(),
    placeNames(cli),
  ])
  const unreadIn = ({ id }: Channel) => unread.filter(({ channelId }) => channelId === id).length
  cli.list(
    directs.map((channel) => ({ id: channel.id, personIds: channel.direct, unread: unreadIn(channel) })),
    { between: ({ id }) => names(id), unread: ({ unread }) => unread > 0 && `${unread} unread`, id: ({ id }) => id },
    'No direct messages yet. Write one: thorp dm PERSON TEXT',
  )
}

async function showDirect({ api, print }: Cli, person: string, { limit, thread }: { limit?: number; thread?: string }) {
  const [direct] = await api.directs.list({ person })
  const { messages = [] } = direct ? await readHistory(api, direct.id, limit ?? Infinity, thread) : {}
  print(messages, () => formatMessages(messages, []) || 'No messages yet.', headed)
  for (const { channelId, threadId, seq } of new Map(messages.map((last) => [last.threadId, last])).values())
    await api.channels.markRead({ channel: channelId, thread: threadId ?? undefined, seq })
}

export function addSocialCommands(program: Command, cli: Cli): void {
  const { api, print } = cli

  program
    .command('mentions')
    .description('print the messages that mention you; newest first')
    .option('--unread', 'only those that you have not read')
    .option('--limit <n>', 'at most n', count, 50)
    .option('--mark-read', 'mark those that it prints as read')
    .action((options) => listMentions(cli, options))

  program
    .command('dm')
    .description('write a direct message, or read yours')
    .arguments('[person] [text]')
    .option('--thread <message>', 'in the thread of this message')
    .option('--attach <file>', 'attach a file; can be repeated', gather)
    .option('--key <key>', 'an idempotency key: repeating it posts nothing new')
    .option('--limit <n>', 'read only the newest n', count)
    .addHelpText('after', DM_EXAMPLES)
    .action(async (person: string | undefined, text: string | undefined, { limit, ...options }) => {
      if (person === undefined) return listDirects(cli)
      if (text === undefined && !options.attach) return showDirect(cli, person, { limit, ...options })
      const written = await textOrInput(text ?? '')
      return post(cli, (await api.directs.open({ person })).id, written, options)
    })

  program
    .command('react')
    .description('react to a message')
    .argument('<message>')
    .argument('<emoji>', 'an emoji, or a name such as +1, eyes or tada')
    .option('--remove', 'take your reaction back')
    .action(async (id: string, emoji: string, { remove }: { remove?: boolean }) =>
      print(await api.messages.react({ id, emoji, remove }), () => (remove ? 'Removed.' : 'Reacted.')),
    )

  for (const muted of [true, false]) {
    program
      .command(muted ? 'mute' : 'unmute')
      .description(
        muted
          ? 'silence a channel or a thread for you; with no channel, list what is muted'
          : 'end the muting of a channel or a thread',
      )
      .argument(muted ? '[channel]' : '<channel>', 'its name, or an id from "thorp dm"')
      .option('--thread <message>', 'only the thread of this message')
      .action(async (channel: string | undefined, { thread }: { thread?: string }, command: Command) => {
        if (channel === undefined && thread) command.error('error: name the channel of that thread')
        const names = await placeNames(cli)
        if (channel === undefined) {
          return cli.list(
            await api.mutes.list(),
            { channel: ({ channelId }) => names(channelId), thread: ({ threadId }) => threadId },
            'Nothing is muted.',
          )
        }
        const place = await api.mutes.set({ channel, thread, muted })
        const what = `${place.threadId ? `the thread ${place.threadId} in ` : ''}${names(place.channelId)}`
        print({ ...place, muted }, () => `${muted ? 'Muted' : 'Unmuted'} ${what}.`)
      })
  }
}
