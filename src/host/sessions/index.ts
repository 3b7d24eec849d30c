import { randomBytes, randomUUID } from 'node:crypto'
import { mkdir, mkdtemp, readdir, realpath, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { KEEPER_MARK } from '../../protocol/keeper.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { type Env, withoutForgeTokens } from '../environment/child-env.ts'
import { projectEnv } from '../environment/project-env.ts'
import type { Variables } from '../environment/variables.ts'
import { choicesFileIn } from '../git/repository-choices.ts'
import { startKeeper } from '../keepers/keeper-link.ts'
import { realOf, textAt } from '../os/paths.ts'
import { createDetection } from '../providers/detection.ts'
import { providers } from '../providers/index.ts'
import type { Launch } from '../providers/provider.ts'
import { openSession } from './managed-session.ts'
import { agentEnv, planLaunch } from './plan-launch.ts'
import { readRecord, type SessionRecord, writeRecord } from './record.ts'
import { type Sessions, TooEarly } from './session.ts'

interface Options {
  /** Holds a folder for each session, and lies inside `privateDir`. */
  dir: string
  /** Holds Thorp's tokens and database. Every agent's policy denies it. */
  privateDir: string
  keeperPath: string
  /** Thorp's own environment. */
  env: Env
  /** Is told a project's environment before any agent has it. */
  onProjectEnv?(env: Env): void
}

type Opened = Awaited<ReturnType<typeof openSession>>

const SESSION_ID = /^\w[\w.:-]*$/

export function createSessions({ dir, privateDir, keeperPath, env, onProjectEnv }: Options): Sessions {
  const detection = createDetection(env)
  const live = new Map<string, Promise<Opened | undefined>>()
  const opened = new Set<Opened>()
  /** What each session of this process began with: the project's environment, and the person's files with their texts. */
  const beginnings = new Map<string, { project: Variables; files: [string, string][] }>()
  let closed = false

  function folderOf(id: string) {
    if (!SESSION_ID.test(id)) throw new ProblemError('invalidInput', undefined, `Not a session id: ${id}`)
    return resolve(dir, id)
  }

  async function launchKeeper(id: string, launch: Launch, early: boolean): Promise<SessionRecord> {
    const { worktree, cwd } = launch.place
    const project = await agentEnv(env, launch.place)
    onProjectEnv?.(project)
    const found = await detection.choose(launch.provider, launch.billing, project, launch.command)
    if (launch.resume && (await providers[launch.provider].isLive?.(found.cli.env, launch.resume))) {
      throw new ProblemError('conversationLive')
    }
    await stat(cwd).catch(() => Promise.reject(new ProblemError('sessionFolderMissing', { folder: cwd })))
    await mkdir(dir, { recursive: true, mode: 0o700 })
    await mkdir(folderOf(id), { mode: 0o700 })
    try {
      const [folder, denied] = await Promise.all([realpath(folderOf(id)), realpath(privateDir)])
      const marks = { THORP_SESSION: id, [KEEPER_MARK]: randomUUID() }
      const cli = { ...found.cli, env: { ...found.cli.env, ...marks, PWD: cwd } }
      const plan = await planLaunch(env, id, {
        ...found,
        cli,
        launch,
        marks,
        dir: folder,
        privateDir: denied,
        dist: dirname(keeperPath),
        refuseEarly() {
          if (early) throw new TooEarly()
        },
      })
      if (plan.fullEnv) onProjectEnv?.(plan.fullEnv)
      const token = randomBytes(32).toString('hex')
      const record = { provider: launch.provider, worktree, token, tools: launch.tools, setup: plan.setup }
      const files = Object.entries(plan.files).map(async ([name, text]) => {
        await mkdir(dirname(join(folder, name)), { recursive: true })
        await writeFile(join(folder, name), text)
      })
      await Promise.all(files)
      writeRecord(folder, record)
      await startKeeper(keeperPath, folder, {
        command: plan.command ?? cli.path,
        args: plan.args,
        cwd,
        env: plan.env,
      })
      const sources = [choicesFileIn(privateDir), ...(plan.sources ?? [])]
      beginnings.set(id, { project, files: sources.map((path) => [path, textAt(realOf(path))]) })
      return record
    } catch (error) {
      await rm(folderOf(id), { recursive: true, force: true })
      throw error
    }
  }

  /** A live session has one owner in this process, whoever asks for it. */
  function own<T extends Opened | undefined>(id: string, open: (onGone: () => void) => Promise<T>): Promise<T> {
    const forget = () => {
      if (live.get(id) === opening) live.delete(id)
      opening.then(
        (it) => it && opened.delete(it),
        () => {},
      )
    }
    const opening = open(forget)
    live.set(id, opening)
    opening.then((it) => {
      if (!it) forget()
      else if (closed) it.close()
      else opened.add(it)
    }, forget)
    return opening
  }

  async function attach(id: string) {
    const folder = folderOf(id)
    const reopen = async (onGone: () => void) => {
      const record = readRecord(folder)
      return record && openSession({ id, dir: folder, keeperPath, record, onGone })
    }
    return (await (live.get(id) ?? own(id, reopen)))?.session
  }

  return {
    detect: detection.detect,
    checkCommand: detection.checkCommand,
    attach,

    async listChoices(provider, billing, { folder, root }) {
      const { listChoices } = providers[provider]
      if (!listChoices) return { skills: [], models: [] }
      const { cli } = await detection.choose(provider, billing, withoutForgeTokens(await projectEnv(env, folder)))
      const scratch = await mkdtemp(join(privateDir, 'choices-'))
      // This variable and this folder keep it from being listed as an external session.
      const marked = { ...cli, env: { ...cli.env, THORP_SESSION: 'choices' } }
      try {
        return await listChoices({ cli: marked, folder, root, scratch })
      } finally {
        await rm(scratch, { recursive: true, force: true })
      }
    },

    async isCurrent(id, launch) {
      const { project, files = [] } = beginnings.get(id) ?? {}
      return (
        files.every(([path, text]) => textAt(realOf(path)) === text) &&
        isDeepStrictEqual(project, await agentEnv(env, launch.place))
      )
    },

    async start(id, launch, { early = false } = {}) {
      const folder = folderOf(id)
      if (live.has(id)) throw new ProblemError('invalidInput', undefined, `There is already a session ${id}.`)
      const open = async (onGone: () => void) =>
        openSession({ id, dir: folder, keeperPath, record: await launchKeeper(id, launch, early), onGone })
      return (await own(id, open)).session
    },

    async list() {
      await mkdir(dir, { recursive: true, mode: 0o700 })
      return (await readdir(dir)).filter((name) => SESSION_ID.test(name))
    },

    async discard(id) {
      // A session that cannot be opened has no keeper, or one that ends itself when its folder goes.
      const session = await attach(id).catch(() => undefined)
      await session?.stop()
      beginnings.delete(id)
      await rm(folderOf(id), { recursive: true, force: true })
    },

    close() {
      closed = true
      for (const it of opened) it.close()
    },
  }
}
