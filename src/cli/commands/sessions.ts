import { basename } from 'node:path'
import type { Command } from 'commander'
import type { Api } from '../../protocol/client.ts'
import { describeProblem, errorOf } from '../../protocol/problem.ts'
import { type ProviderId, providerIds } from '../../protocol/provider.ts'
import { oneLine } from '../../protocol/text.ts'
import { type Buddy, type PastSession, type TerminalMode, terminalModes } from '../../protocol/village.ts'
import { choice, folderOf, providerOption, textOrInput } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { connect } from '../connect.ts'
import { sessionJson, TASK_LENGTH } from '../format.ts'
import { ago, printError, shortPath } from '../output.ts'

const PAGE = 5000

const pastJson = ({ updatedAt, ...past }: PastSession) => ({
  ...past,
  name: '',
  kind: 'past',
  hidden: false,
  managed: false,
  state: 'done',
  since: updatedAt,
  subagents: [],
})

/** The conversations in the providers' records that none of these sessions has. */
async function pastBeside(api: Api, buddies: Buddy[]): Promise<PastSession[]> {
  const shown = new Set(buddies.map(({ state }) => state.providerSessionId))
  const past: PastSession[] = []
  for (let more = true; more; ) {
    const page = await api.sessions.past({ before: past.at(-1)?.updatedAt, limit: PAGE })
    past.push(...page.sessions)
    more = page.more
  }
  return past.filter(({ providerSessionId }) => !shown.has(providerSessionId)).reverse()
}

const modeOption = () =>
  choice('--mode <mode>', 'ask (default); edit: edits without asking; own: as the CLI is set', terminalModes)

async function attach(cli: Cli, id: string): Promise<void> {
  const elsewhere =
    cli.joined &&
    (await connect(cli.home)
      .sessions.get({ id })
      .then(
        () => false,
        () => true,
      ))
  await (await import('../attach.ts')).attach(elsewhere ? cli.hub : cli.home, id)
}

/** Joins a session that was just started, or else says how to. */
export async function enter(cli: Cli, buddy: Buddy, detach = false): Promise<void> {
  if (!detach && !cli.json() && process.stdin.isTTY && process.stdout.isTTY) return attach(cli, buddy.id)
  cli.print(sessionJson(buddy), () => `Started ${buddy.name} (${buddy.id}). Join it: thorp attach ${buddy.name}`)
}

export function addSessionCommands(program: Command, cli: Cli): void {
  const { api, print } = cli

  program
    .command('ls')
    .description('list your sessions; runs, terminals and those started elsewhere')
    .option('--all', 'add hidden and long-ended ones')
    .action(async (options: { all?: boolean }) => {
      const buddies = await api.sessions.list(options)
      const rows = [...(options.all ? await pastBeside(api, buddies) : []).map(pastJson), ...buddies.map(sessionJson)]
      cli.list<(typeof rows)[number]>(
        rows,
        {
          session: ({ id }) => id,
          name: ({ name }) => name,
          state: ({ state, subagents, hidden }) =>
            `${state}${subagents.length > 0 ? ` +${subagents.length}` : ''}${hidden ? ', hidden' : ''}`,
          since: ({ since }) => ago(since),
          project: (row) => basename('projectPath' in row ? row.projectPath : row.cwd),
          task: ({ task }) => oneLine(task, TASK_LENGTH),
          kind: ({ provider, kind }) => `${provider} ${kind}`,
          folder: ({ cwd }) => shortPath(cwd),
        },
        'No sessions. Start one: thorp new --provider claude',
      )
    })

  program
    .command('new')
    .description("start a CLI's terminal UI; the session outlives this terminal")
    .argument('[dir]', 'where it works', '.')
    .addOption(providerOption(providerIds.filter((id) => id !== 'acp')))
    .option('--prompt <text>', 'its first message')
    .option('--worktree', 'work in a new worktree, on a new branch')
    .addOption(modeOption())
    .option('--detach', 'do not join it')
    .action(async (dir: string, { detach, ...order }: { provider: ProviderId; detach?: boolean }) =>
      enter(cli, await api.sessions.create({ folder: folderOf(dir), ...order }), detach),
    )

  program
    .command('attach')
    .description("join a session's terminal; Ctrl+\\ leaves it running")
    .argument('<session>')
    .action(async (name: string) => {
      const { id, can } = await api.sessions.get({ id: name })
      const { ok, note } = can.terminal
      if (!ok && note) throw errorOf(note)
      await attach(cli, id)
    })

  program
    .command('send')
    .description('send a session a message; it never answers a request')
    .argument('<session>')
    .argument('<text>', 'the message, or - to read it from standard input')
    .option('--key <key>', 'an idempotency key: repeating it sends nothing new')
    .action(async (id: string, text: string, options: { key?: string }) => {
      const result = await api.sessions.send({ id, text: await textOrInput(text), ...options })
      const words = {
        held: 'Held until the session can take it.',
        sent: 'Sent; delivery is not confirmed yet.',
        delivered: 'Delivered.',
      }
      print(result, () => words[result.delivery])
      const note = cli.json() ? null : (await api.sessions.get({ id })).can.message.note
      if (note) printError(describeProblem(note))
    })

  program
    .command('resume')
    .description('resume an ended session in a terminal')
    .argument('<session>')
    .addOption(modeOption())
    .option('--folder <dir>', 'go on in this folder instead of its own')
    .option('--detach', 'do not join it')
    .action(async (id: string, { mode, folder, detach }: { mode?: TerminalMode; folder?: string; detach?: boolean }) =>
      enter(cli, await api.sessions.resume({ id, mode, folder: folder && folderOf(folder) }), detach),
    )

  const hiding = {
    hide: 'take a session out of the village; nothing is deleted',
    unhide: 'show a hidden session again',
  }
  for (const [name, description] of Object.entries(hiding)) {
    program
      .command(name)
      .description(description)
      .argument(name === 'hide' ? '<session>' : '<hidden-session>')
      .action(async (id: string) => {
        const buddy = await api.sessions.hide({ id, hidden: name === 'hide' })
        print(sessionJson(buddy), () =>
          buddy.hidden ? `Hid ${buddy.name}. Undo: thorp unhide ${buddy.id}` : `${buddy.name} is back.`,
        )
      })
  }
}
