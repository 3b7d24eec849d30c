import { setTimeout as sleep } from 'node:timers/promises'
import type { Command } from 'commander'
import type { Api } from '../../protocol/client.ts'
import type { Miss } from '../../protocol/mentions.ts'
import type { Message, Run } from '../../protocol/model.ts'
import { count, gather, textOrInput } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { download, upload } from '../files.ts'
import { formatMessages, formatRequest, runJson } from '../format.ts'
import { printError } from '../output.ts'

const PAGE = 1000
const DESK_POLL_MS = 500

interface PostOptions {
  thread?: string
  key?: string
  attach?: string[]
  wait?: boolean
}

function explain({ handle, reason, meant }: Miss): string {
  if (reason === 'quoted') return `@${handle} is inside code or a quote, so it was not woken.`
  return `@${handle} is not an agent in this channel.${meant ? ` Did you mean @${meant}?` : ''}`
}

async function showHalt(api: Api, { id, channelId, seq }: Message): Promise<void> {
  const { messages } = await api.messages.list({ channel: channelId, flat: true, after: seq })
  for (const { replyTo, problem, text } of messages)
    if (replyTo === id && problem?.code === 'roomStopped') printError(text)
}

/** Shows each request of these runs as it comes, so that waiting is never silent. */
async function showRequests(api: Api, runs: Run[], signal: AbortSignal): Promise<void> {
  const shown = new Set<string>()
  for (;;) {
    await sleep(DESK_POLL_MS, undefined, { signal })
    for (const request of await api.desk.list()) {
      if (request.kind === 'failure' || shown.has(request.id) || !runs.some(({ id }) => id === request.runId)) continue
      shown.add(request.id)
      printError(formatRequest(request))
    }
  }
}

async function waitFor({ api, json }: Cli, runs: Run[]): Promise<Run[]> {
  const ended = new AbortController()
  if (!json()) showRequests(api, runs, ended.signal).catch(() => {})
  return Promise.all(runs.map(({ id }) => api.runs.wait({ id }))).finally(() => ended.abort())
}

/** A channel's newest messages, oldest first, with their runs. */
async function readHistory(api: Api, channel: string, limit: number, thread?: string) {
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
    .command('post')
    .description('post a message; an @handle in it wakes that agent')
    .argument('<channel>')
    .argument('<text>', 'Markdown, or - to read it from standard input')
    .option('--thread <id>', 'post in the thread of this message')
    .option('--key <key>', 'a repeated key posts once')
    .option('--attach <file>', 'attach a file; can be repeated', gather)
    .option('--wait', 'return when the runs have ended; exit 1 if one failed')
    // A text may start with a hyphen, as a list does.
    .allowUnknownOption()
    .action(async (channel: string, text: string, options: PostOptions) => {
      const { wait, attach = [], ...where } = options
      const attachments = await Promise.all(attach.map((path) => upload(cli.hub, channel, path)))
      const { message, missed, ...posted } = await api.messages.post({
        channel,
        text: await textOrInput(text),
        attachments,
        ...where,
      })
      if (!cli.json()) for (const miss of missed) printError(explain(miss))
      if (!cli.json() && posted.runs.length === 0 && /[@＠]/.test(message.text)) await showHalt(api, message)
      const runs = wait ? await waitFor(cli, posted.runs) : posted.runs
      const woke = runs.map(({ handle }) => handle)
      const replies = await Promise.all(
        runs.flatMap(({ replyId }) => (replyId ? api.messages.get({ id: replyId }) : [])),
      )
      if (wait && runs.some(({ state }) => state !== 'done')) process.exitCode = 1
      print({ id: message.id, woke, missed, runs: runs.map(runJson) }, () =>
        [
          `Posted ${message.id}${woke.length > 0 ? `, which woke @${woke.join(', @')}` : ''}.`,
          ...(replies.length > 0 ? [formatMessages(replies, runs)] : []),
        ].join('\n\n'),
      )
      for (const reply of replies) if (cli.json() && reply.kind === 'notice') printError(reply.text)
    })

  program
    .command('edit')
    .description('change the text of a message of yours; this wakes nobody')
    .arguments('<message> <text>')
    .allowUnknownOption()
    .action(async (id: string, text: string) =>
      print(await api.messages.edit({ id, text: await textOrInput(text) }), () => 'Edited.'),
    )

  program
    .command('delete')
    .description('delete a message and its files')
    .argument('<message>')
    .action(async (id: string) => print(await api.messages.delete({ id }), () => 'Deleted.'))

  program
    .command('download')
    .description('save an attachment')
    .argument('<file>', 'its id')
    .argument('<path>', 'where to save it; an existing file is never replaced')
    .action(async (id: string, path: string) => {
      await download(cli.hub, id, path)
      print({ path }, () => `Saved ${path}.`)
    })

  program
    .command('history')
    .description("print a channel's messages, oldest first, thread replies included")
    .argument('<channel>')
    .option('--limit <n>', 'only the newest n', count)
    .option('--thread <id>', 'only the thread of this message')
    .action(async (channel: string, options: { limit?: number; thread?: string }) => {
      const { messages, runs } = await readHistory(api, channel, options.limit ?? Infinity, options.thread)
      print(messages, () => formatMessages(messages, runs) || 'No messages yet.')
    })
}
