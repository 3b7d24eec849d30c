import { randomBytes, randomUUID } from 'node:crypto'
import { mkdir, realpath, rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { KEEPER_MARK, type TerminalSpec } from '../../protocol/keeper.ts'
import { createLocks } from '../../protocol/locks.ts'
import { type Env, userEnv, withoutForgeTokens } from '../environment/child-env.ts'
import { projectEnv } from '../environment/project-env.ts'
import { resolveFolder } from '../git/repository.ts'
import { startKeeper } from '../keepers/keeper-link.ts'
import { isUnder, realOf } from '../os/paths.ts'
import { createDetection } from '../providers/detection.ts'
import { checkoutFolderOf } from '../providers/own-setup/checkout.ts'
import type { Message } from '../providers/provider.ts'
import { planLaunch } from '../sessions/plan-launch.ts'
import type { StartOrder } from '../sessions/sources.ts'
import { isShell, terminalProviderOf } from './providers.ts'
import { folderOf, removeRecord, type TerminalRecord, writeRecord } from './record.ts'
import { shellOf } from './shell.ts'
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

/** These describe the terminal that Thorp was started in, and would make a CLI use that terminal's escape sequences. */
const OTHER_TERMINAL =
  /^(TERM_(PROGRAM.*|SESSION_ID)|TERMINFO|TERMCAP|COLUMNS|LINES|STY|WINDOW(ID)?|TMUX.*|ZELLIJ.*|VTE_VERSION|WT_SESSION|LC_TERMINAL.*|(ITERM|KITTY|WEZTERM|GHOSTTY|ALACRITTY|KONSOLE)_.*)$/

function terminalEnv(env: Record<string, string>): Record<string, string> {
  const kept = Object.entries(env).filter(([name]) => !OTHER_TERMINAL.test(name))
  return { ...Object.fromEntries(kept), TERM: 'xterm-256color', COLORTERM: 'truecolor' }
}

async function choose(order: StartOrder, env: Env, project: string | undefined) {
  const { plan } = await terminalProviderOf(order)
  const own = project ? await projectEnv(env, project) : userEnv(env)
  if (isShell(order)) return { plan, project, found: { cli: { path: shellOf(own), env: own }, useKey: false } }
  const spec = order.inTask?.spec
  const variables = spec ? withoutForgeTokens(own) : own
  // Afresh each time, since the person may have installed the CLI or signed in since the last.
  return { plan, project, found: await createDetection(env).choose(order.provider, spec?.billing ?? 'auto', variables) }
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

  /**
   * An agent may have changed the .envrc in any of Thorp's worktrees, and direnv may be set to trust everything in the
   * home folder.
   */
  const isThorps = (folder: string) =>
    [dirname(worktreesDir), dirname(privateDir)].some((dir) =>
      ['worktrees', 'team-worktrees'].some((name) => isUnder(realOf(join(dir, name)), folder)),
    )

  async function placeFor(folder: string, { worktree, provider }: StartOrder): Promise<Place> {
    if (!worktree) return { cwd: folder }
    const parent = join(worktreesDir, 'terminals')
    return inTurn(parent, () => makeWorktree({ env, privateDir, parent, folder, handle: provider }))
  }

  async function launchIn(cwd: string, { plan, project, found }: Chosen, order: StartOrder, beginning: Beginning) {
    const { id, provider, mode, resume, inTask } = order
    const { first, earlier, resumedFresh = false } = beginning
    await rm(folderOf(dir, id), { recursive: true, force: true })
    await mkdir(folderOf(dir, id), { recursive: true, mode: 0o700 })
    const [folder, denied] = await Promise.all([realpath(folderOf(dir, id)), realpath(privateDir)])
    const marks = { THORP_SESSION: id, [KEEPER_MARK]: randomUUID() }
    const cli = { ...found.cli, env: { ...terminalEnv(found.cli.env), ...marks, PWD: cwd } }
    const token = randomBytes(32).toString('hex')
    const setting = { ...found, cli, marks, dir: folder, privateDir: denied }
    const launch = inTask?.spec && { ...inTask.spec, place: inTask.place }
    const run =
      launch &&
      (await planLaunch(env, id, { ...setting, launch, dist: dirname(keeperPath), terminal: true, refuseEarly() {} }))
    const { setup, fullEnv, ...how } = await plan({ ...setting, cwd, mode, resume, token }, run)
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
      inTask,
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

  return async (order: StartOrder, beginning: Beginning): Promise<TerminalRecord> => {
    const folder = await resolveFolder(order.cwd, env)
    const own = isThorps(folder) ? beginning.earlier?.project : folder
    const chosen = await choose(order, env, order.inTask ? checkoutFolderOf(order.inTask.place) : own)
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
