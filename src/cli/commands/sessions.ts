import type { Command } from 'commander'
import type { Api } from '../../protocol/client.ts'
import { describeProblem, errorOf } from '../../protocol/problem.ts'
import type { ProviderId } from '../../protocol/provider.ts'
import { type Buddy, type PastSession, type TerminalMode, terminalModes } from '../../protocol/village.ts'
import { choice, folderOf, textOrInput } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { connect } from '../connect.ts'
import { printError, table } from '../output.ts'

const PAGE = 5000

/** A session with the fields that scripts rely on at its top. */
export const sessionJson = ({ state, ...buddy }: Buddy) => ({
  ...buddy,
  managed: buddy.kind !== 'external',
  state: state.status,
  since: state.since,
  subagents: state.subagents,
  session: state,
})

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

function ago(time: number): string {
  const minutes = Math.floor((Date.now() - time) / 60_000)
  if (minutes < 60) return minutes < 1 ? 'now' : `${minutes}m`
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)}h` : `${Math.floor(minutes / 24 / 60)}d`
}

const modeOption = () =>
  choice('--mode <mode>', "ask (default), edit without asking, or the CLI's own setting", terminalModes)

export function addSessionCommands(program: Command, cli: Cli): void {
  const { api, print } = cli

  async function attach(id: string): Promise<void> {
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

  async function enter(buddy: Buddy, detach = false): Promise<void> {
    if (!detach && !cli.json() && process.stdin.isTTY && process.stdout.isTTY) return attach(buddy.id)
    print(sessionJson(buddy), () => `Started ${buddy.name} (${buddy.id}). Join it: thorp attach ${buddy.name}`)
  }

  program
    .command('ls')
    .description('list your sessions: runs, terminals and those started elsewhere')
    .option('--all', 'add hidden and long-ended ones')
    .action(async (options: { all?: boolean }) => {
      const buddies = await api.sessions.list(options)
      const rows = [...(options.all ? await pastBeside(api, buddies) : []).map(pastJson), ...buddies.map(sessionJson)]
      const cells = rows.map(({ id, name, provider, kind, state, since, hidden, cwd, task, subagents }) => {
        const extras = `${subagents.length > 0 ? ` +${subagents.length}` : ''}${hidden ? ', hidden' : ''}`
        return [id, name, `${provider} ${kind}`, state + extras, ago(since), cwd, task]
      })
      print(rows, () => table(cells) || 'No sessions. Start one: thorp new . --provider claude')
    })

  program
    .command('new')
    .description("start a CLI's terminal UI in a session that outlives this terminal")
    .argument('<dir>')
    .addOption(choice('--provider <id>', 'which CLI', ['claude', 'codex']).makeOptionMandatory())
    .option('--prompt <text>', 'its first message')
    .option('--worktree', 'work in a new worktree, on a new branch')
    .addOption(modeOption())
    .option('--detach', 'do not join it')
    .action(async (dir: string, { detach, ...order }: { provider: ProviderId; detach?: boolean }) =>
      enter(await api.sessions.create({ folder: folderOf(dir), ...order }), detach),
    )

  program
    .command('attach')
    .description("join a session's terminal")
    .argument('<session>', 'its id or name')
    .action(async (name: string) => {
      const { id, can } = await api.sessions.get({ id: name })
      const { ok, note } = can.terminal
      if (!ok && note) throw errorOf(note)
      await attach(id)
    })

  program
    .command('send')
    .description('send a session a message; it never answers a request')
    .argument('<session>')
    .argument('<text>', 'or - to read it from standard input')
    .option('--key <key>', 'a repeated key sends once')
    .allowUnknownOption()
    .action(async (id: string, text: string, options: { key?: string }) => {
      const result = await api.sessions.send({ id, text: await textOrInput(text), ...options })
      const words = {
        held: 'Held until the session can take it.',
        sent: 'Sent; not yet seen delivered.',
        delivered: 'Delivered.',
      }
      print(result, () => words[result.delivery])
      const note = cli.json() ? null : (await api.sessions.get({ id })).can.message.note
      if (note) printError(describeProblem(note))
    })

  program
    .command('resume')
    .description('go on with an ended session, in a terminal session')
    .argument('<session>')
    .addOption(modeOption())
    .option('--detach', 'do not join it')
    .action(async (id: string, { mode, detach }: { mode?: TerminalMode; detach?: boolean }) =>
      enter(await api.sessions.resume({ id, mode }), detach),
    )

  const hiding = {
    hide: 'take a session out of the village; nothing is deleted',
    unhide: 'show a hidden session again',
  }
  for (const [name, description] of Object.entries(hiding)) {
    program
      .command(name)
      .description(description)
      .argument('<session>')
      .action(async (id: string) => {
        const buddy = await api.sessions.hide({ id, hidden: name === 'hide' })
        print(sessionJson(buddy), () =>
          buddy.hidden ? `Hid ${buddy.name}. Undo: thorp unhide ${buddy.id}` : `${buddy.name} is back.`,
        )
      })
  }
}
