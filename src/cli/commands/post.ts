import { setTimeout as sleep } from 'node:timers/promises'
import type { Command } from 'commander'
import type { Api } from '../../protocol/client.ts'
import type { Miss } from '../../protocol/mentions.ts'
import type { Message, Run } from '../../protocol/model.ts'
import { gather, textOrInput } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { upload } from '../files.ts'
import { formatMessages, formatRequest, runJson } from '../format.ts'
import { peopleNames } from '../look-up.ts'
import { headed, lines, printError, printText } from '../output.ts'
import { setupPrinter } from '../setup-progress.ts'

const DESK_POLL_MS = 500

const EXAMPLES = `
Examples:
  thorp post web "@claude raise the retry limit to 5" --wait
  thorp post web "@claude and add a test" --thread MESSAGE   # the same conversation and branch
  git log -3 | thorp post web -`

interface Options {
  thread?: string
  base?: string
  from?: string
  key?: string
  model?: string
  effort?: string
  attach?: string[]
  queue?: boolean
  plan?: boolean
  compare?: boolean
  wait?: boolean
}

export const wakeHint = (id: string, handle: string): string => `To wake it: thorp wake ${id} ${handle}`

async function explain(api: Api, message: Message, woke: string[], miss: Miss): Promise<string> {
  const { handle, reason, meant, meantPerson } = miss
  if (reason === 'quoted') return `@${handle} is inside code or a quote, so it was not woken.`
  if (meantPerson) return `Nobody is called @${handle}. Did you mean @${meantPerson}? An edit notifies them.`
  const words = `@${handle} is not an agent in this channel.`
  if (meant) return woke.includes(meant) ? words : `${words} Did you mean @${meant}?\n${wakeHint(message.id, meant)}`
  const here = (await api.agents.list({ channel: message.channelId })).map((agent) => `@${agent.handle}`)
  if (here.length > 0) return `${words} It has ${here.join(', ')}.`
  const isDirect = (await api.directs.list({})).some(({ id }) => id === message.channelId)
  return isDirect
    ? `A direct message wakes no agent, so @${handle} was not woken.`
    : `${words} It has none yet; see "thorp agent add".`
}

const watchHint = ({ id, handle, steering }: Run) =>
  `${steering ? `It steers @${handle}, who is at work. Watch` : `Watch @${handle}`}: thorp show ${steering?.runId ?? id} --follow`

async function notifiedLine(cli: Cli, { notified }: Message): Promise<string | false> {
  return notified.length > 0 && `Notified ${notified.map(await peopleNames(cli)).join(', ')}.`
}

async function showHalt(api: Api, { id, channelId, seq }: Message): Promise<void> {
  const { messages } = await api.messages.list({ channel: channelId, flat: true, after: seq })
  for (const { replyTo, problem, text } of messages)
    if (replyTo === id && problem?.code === 'roomStopped') printError(text)
}

/** Shows these runs' setups, and each of their requests as it comes, so that waiting is never silent. */
async function showProgress(api: Api, runs: Run[], signal: AbortSignal): Promise<void> {
  const shown = new Set<string>()
  const printSetup = setupPrinter()
  for (;;) {
    await sleep(DESK_POLL_MS, undefined, { signal })
    for (const { id } of runs) printSetup(await api.runs.get({ id }))
    for (const request of await api.desk.list()) {
      if (request.kind === 'failure' || shown.has(request.id) || !runs.some(({ id }) => id === request.runId)) continue
      shown.add(request.id)
      printError(`\n${formatRequest(request)}`)
    }
  }
}

async function waitFor({ api, json }: Cli, runs: Run[]): Promise<Run[]> {
  const ended = new AbortController()
  if (!json()) showProgress(api, runs, ended.signal).catch(() => {})
  return Promise.all(runs.map(({ id }) => api.runs.wait({ id }))).finally(() => ended.abort())
}

export async function post(
  cli: Cli,
  channel: string,
  text: string,
  { wait, attach = [], ...where }: Options,
): Promise<void> {
  const { api, json } = cli
  const attachments = await Promise.all(attach.map((path) => upload(cli.hub, channel, path)))
  const { message, missed, outsiders, ...posted } = await api.messages.post({ channel, text, attachments, ...where })
  const woke = posted.runs.map(({ handle }) => handle)
  if (!json()) {
    const first = `Posted ${message.id}${woke.length > 0 ? `, which woke @${woke.join(', @')}` : ''}.`
    printText(lines(first, await notifiedLine(cli, message), ...posted.runs.map(watchHint)))
    for (const miss of missed) printError(await explain(api, message, woke, miss))
    for (const name of outsiders) printError(`${name} cannot read this, and was not notified.`)
    if (woke.length === 0 && /[@＠]/.test(message.text)) await showHalt(api, message)
  }

  const runs = wait ? await waitFor(cli, posted.runs) : posted.runs
  const replies = await Promise.all(runs.flatMap(({ replyId }) => (replyId ? api.messages.get({ id: replyId }) : [])))
  if (wait && runs.some(({ state }) => state !== 'done')) process.exitCode = 1
  if (json() || replies.length > 0) {
    const result = { id: message.id, woke, missed, notified: message.notified, outsiders, runs: runs.map(runJson) }
    cli.print(result, () => `\n${formatMessages(replies, runs)}`, headed)
  }
  if (where.compare && runs.length > 0 && !json())
    printText(`\nNothing is published until you choose. Compare them: thorp compare ${message.id}`)
  for (const reply of replies) if (json() && reply.kind === 'notice') printError(reply.text)
}

export function addPostCommand(program: Command, cli: Cli): void {
  program
    .command('post')
    .description('post a message, and wake the agents it mentions')
    .arguments('<channel> <text>')
    .option('--thread <message>', 'post in the thread of this message')
    .option('--plan', 'have it present a plan, and edit nothing until that is approved')
    .option('--compare', 'give each agent a task of its own, and publish only the one that you choose')
    .option('--queue', 'wait for the run under way in the thread, instead of steering it')
    .option('--model <name>', "the model for this task, from its CLI's list")
    .option('--effort <level>', 'how hard the model thinks in this task')
    .option('--base <branch>', "begin a task on this branch, not on the channel's base")
    .option('--from <branch|url>', 'continue a branch or a pull request')
    .option('--key <key>', 'an idempotency key: repeating it posts nothing new')
    .option('--attach <file>', 'attach a file; can be repeated', gather)
    .option(
      '--wait',
      'print the replies when the runs have ended; exit 1 unless all are done. Ctrl+C leaves them running',
    )
    .addHelpText('after', EXAMPLES)
    .action(async (channel: string, text: string, options: Options) =>
      post(cli, channel, await textOrInput(text), options),
    )

  program
    .command('wake')
    .description('wake an agent by a message of yours; for a handle that was mistyped, or added by an edit')
    .arguments('<message> <handle>')
    .action(async (id: string, handle: string) => {
      const run = await cli.api.messages.wake({ id, handle })
      cli.print(runJson(run), () => lines(`${id} woke @${run.handle}.`, watchHint(run)))
    })
}
