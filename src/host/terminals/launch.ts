import { randomBytes, randomUUID } from 'node:crypto'
import { mkdir, realpath, rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { KEEPER_MARK, type TerminalSpec } from '../../protocol/keeper.ts'
import type { TerminalOrder } from '../../protocol/link.ts'
import type { ProviderId } from '../../protocol/provider.ts'
import { type Env, userEnv } from '../environment/child-env.ts'
import { projectEnv } from '../environment/project-env.ts'
import { resolveFolder } from '../git/repository.ts'
import { startKeeper } from '../keepers/keeper-link.ts'
import { isUnder, realOf } from '../os/paths.ts'
import { createDetection } from '../providers/detection.ts'
import type { Message } from '../providers/provider.ts'
import { createLocks } from '../timing/locks.ts'
import { terminalProviderOf } from './providers.ts'
import { folderOf, removeRecord, type TerminalRecord, writeRecord } from './record.ts'
import { makeWorktree, type Place } from './worktree.ts'

export interface Places {
  /** Holds each session's record and folder, and lies inside `privateDir`. */
  dir: string
  privateDir: string
  worktreesDir: string
  /** The keeper of terminals lies beside it. */
  keeperPath: string
  /** Thorp's own environment. */
  env: Env
  /** Is told a session's folder and environment before its CLI starts. */
  onEnv?(folder: string, env: Env): void
}

/** These describe the terminal that Thorp was started in, and would make a CLI speak that one's dialect. */
const OTHER_TERMINAL =
  /^(TERM_(PROGRAM.*|SESSION_ID)|TERMINFO|TERMCAP|COLUMNS|LINES|STY|WINDOW(ID)?|TMUX.*|ZELLIJ.*|VTE_VERSION|WT_SESSION|LC_TERMINAL.*|(ITERM|KITTY|WEZTERM|GHOSTTY|ALACRITTY|KONSOLE)_.*)$/

function terminalEnv(env: Record<string, string>): Record<string, string> {
  const kept = Object.entries(env).filter(([name]) => !OTHER_TERMINAL.test(name))
  return { ...Object.fromEntries(kept), TERM: 'xterm-256color', COLORTERM: 'truecolor' }
}

async function choose(provider: ProviderId, env: Env, project: string | undefined) {
  const { plan } = await terminalProviderOf(provider)
  const variables = project ? await projectEnv(env, project) : userEnv(env)
  // Afresh each time, since the person may have installed the CLI or signed in since the last.
  return { plan, project, found: await createDetection(env).choose(provider, 'auto', variables) }
}

type Chosen = Awaited<ReturnType<typeof choose>>

interface Beginning {
  first: Message[]
  /** The same session's record from its last launch. */
  earlier?: TerminalRecord
  resumedFresh?: boolean
}

/** Returns the function that starts a CLI under a new keeper, and gives the session's record. */
export function createLauncher({ dir, privateDir, worktreesDir, keeperPath, env, onEnv }: Places) {
  const inTurn = createLocks()
  const terminalKeeper = join(dirname(keeperPath), `terminal-${basename(keeperPath)}`)

  /** An agent can have changed the .envrc in any of Thorp's worktrees, and direnv may trust all that is in a home. */
  const isThorps = (folder: string) =>
    [dirname(worktreesDir), dirname(privateDir)].some((dir) =>
      ['worktrees', 'team-worktrees'].some((name) => isUnder(realOf(join(dir, name)), folder)),
    )

  async function placeFor(folder: string, { worktree, provider }: TerminalOrder): Promise<Place> {
    if (!worktree) return { cwd: folder }
    const parent = join(worktreesDir, 'terminals')
    return inTurn(parent, () => makeWorktree({ env, privateDir, parent, folder, handle: provider }))
  }

  async function launchIn(cwd: string, { plan, project, found }: Chosen, order: TerminalOrder, beginning: Beginning) {
    const { id, provider, mode, resume } = order
    const { first, earlier, resumedFresh = false } = beginning
    await rm(folderOf(dir, id), { recursive: true, force: true })
    await mkdir(folderOf(dir, id), { recursive: true, mode: 0o700 })
    const [folder, denied] = await Promise.all([realpath(folderOf(dir, id)), realpath(privateDir)])
    const marks = { THORP_SESSION: id, [KEEPER_MARK]: randomUUID() }
    const cli = { ...found.cli, env: { ...terminalEnv(found.cli.env), ...marks, PWD: cwd } }
    const token = randomBytes(32).toString('hex')
    const { setup, fullEnv, ...how } = await plan({
      ...found,
      cli,
      marks,
      dir: folder,
      privateDir: denied,
      cwd,
      mode,
      resume,
      token,
    })
    onEnv?.(cwd, { ...cli.env, ...fullEnv })

    const now = Date.now()
    const record: TerminalRecord = {
      startedAt: now,
      used: resume !== undefined,
      task: '',
      lastWords: '',
      outbox: [],
      ...earlier,
      id,
      provider,
      cwd,
      project,
      mode,
      launchedAt: now,
      setup,
      resume: resume ?? null,
      resumedFresh,
      first,
      ended: null,
    }
    await writeRecord(dir, record)
    const spec: TerminalSpec = { command: cli.path, cwd, token, ...how }
    await startKeeper(terminalKeeper, folder, spec)
    return record
  }

  return async (order: TerminalOrder, beginning: Beginning): Promise<TerminalRecord> => {
    const folder = await resolveFolder(order.cwd, env)
    const chosen = await choose(order.provider, env, isThorps(folder) ? beginning.earlier?.project : folder)
    const { cwd, discard } = await placeFor(folder, order)
    try {
      return await launchIn(cwd, chosen, order, beginning)
    } catch (error) {
      await discard?.()
      if (!beginning.earlier) await removeRecord(dir, order.id)
      throw error
    }
  }
}
