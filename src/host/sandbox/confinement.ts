import { existsSync, mkdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, isAbsolute, join } from 'node:path'
import type { Workspace } from '../../protocol/git.ts'
import type { Policy } from '../../protocol/policy.ts'
import { workDirOf } from '../../system/data-folder.ts'
import type { Variables } from '../environment/variables.ts'
import { isUnder, realOf } from '../os/paths.ts'
import { makeFolder, makeFolders, temporaryRoot, writeFilesIn } from './folders.ts'
import { gitSetup } from './git-settings.ts'
import { packageSetup } from './packages.ts'
import { installationOf, toolchainsOf } from './toolchains.ts'

export type Place = Pick<Workspace, 'worktree' | 'cwd' | 'gitDir' | 'store' | 'root'>

/**
 * What a task's commands can access, in terms that every sandbox supports. Everything else on the machine is readable.
 */
export interface Confinement {
  hidden: string[]
  /** These can be read even inside a hidden folder. */
  readable: string[]
  writable: string[]
  /** These stay as they are even inside a writable folder. */
  readOnly: string[]
  /** Those of the readable folders that the agent is meant to look through, with any tool. */
  shared: string[]
  /** The sign-ins and keys among what is hidden, which no tool may even ask for. */
  credentials: string[]
  /** Each is a name, perhaps with `*.` before it or a port after it. */
  hosts: string[]
  /** Variables for commands alone. A CLI's hooks and servers run unconfined, and must not use what an agent has cached. */
  env: Variables & { TMPDIR: string }
  /** A folder that commands can read and not change. */
  settings: string
}

const CREDENTIALS = [
  ...['.ssh', '.gnupg', '.aws', '.azure', '.kube', '.docker/config.json', '.config/gcloud', '.netrc'],
  ...['.git-credentials', '.config/gh', '.config/glab-cli', '.config/tea', '.npmrc', '.pypirc'],
  '.cargo/credentials.toml',
]

/** Under WSL, the person's Windows home folder, with its keys, is on one of these drives. */
export const windowsDrivesIn = (mounts: string): string[] =>
  [...'abcdefghijklmnopqrstuvwxyz']
    .map((letter) => join(mounts, letter))
    .filter((drive) => existsSync(join(drive, 'Users')))

const CREDENTIAL_VARIABLES = [
  /^(ANTHROPIC|CLAUDE_CODE|OPENAI|CODEX|AWS|AZURE|ARM|GOOGLE|CLOUDSDK|VAULT)_\w*(KEY|TOKEN|SECRET|CREDENTIALS|HEADERS)/,
  /^(NPM|NODE|YARN|BUN|PIP|UV|TWINE|POETRY|PYPI|CARGO|GEM|DOCKER)_.*(TOKEN|PASSWORD|_AUTH|API_KEY)/i,
  /^SSH_AUTH_SOCK$/,
]

/** The variables that confined commands do not get. */
export const credentialsIn = (env: Variables): string[] =>
  Object.keys(env).filter((name) => CREDENTIAL_VARIABLES.some((pattern) => pattern.test(name)))

export const sandboxesIn = (privateDir: string) => join(workDirOf(dirname(privateDir)), 'sandboxes')

/** A folder of a task's own that no agent can change, and that is not hidden from its commands. */
export const settingsFolderOf = (privateDir: string, worktree: string) =>
  join(makeFolder(sandboxesIn(privateDir), worktree), 'settings')

const existing = (paths: (string | undefined)[]) => [
  ...new Set(paths.filter((path) => path && isAbsolute(path) && existsSync(path)) as string[]),
]

/** Leaves out each path that another one holds. */
const outermost = (paths: string[]) =>
  [...new Set(paths)].filter((path) => !paths.some((other) => other !== path && isUnder(other, path)))

interface Task {
  place: Place
  policy: Pick<Policy, 'hosts' | 'folders'>
  /** The project's environment. */
  env: Variables
  privateDir: string
  /** A program that starts itself again inside its sandbox. */
  program: string
}

/** Works out a task's sandbox, and makes the folders and settings that it has of its own. */
export async function confine({ place, policy, env, privateDir, program }: Task): Promise<Confinement> {
  const home = realOf(env.HOME || homedir())
  const [claude, codex] = [env.CLAUDE_CONFIG_DIR || join(home, '.claude'), env.CODEX_HOME || join(home, '.codex')]
  const { folder, temporary } = makeFolders(sandboxesIn(privateDir), place.worktree)
  const packages = packageSetup(env, home, folder)
  const git = await gitSetup(env, home, place.root, folder)
  writeFilesIn(folder, { ...packages.files, ...git.files })
  for (const path of packages.writable) mkdirSync(path, { recursive: true })

  const credentials = [
    ...CREDENTIALS.map((name) => join(home, name)),
    join(claude, '.credentials.json'),
    join(codex, 'auth.json'),
  ]
  const others = [temporaryRoot(), `/tmp/claude-${process.getuid?.()}`, env.XDG_RUNTIME_DIR, env.XDG_CONFIG_HOME]
  const homes = [home, ...windowsDrivesIn('/mnt'), claude, codex]
  const closed = existing([...homes, dirname(privateDir), privateDir, place.root, ...others, ...credentials])
    .map(realOf)
    .filter((path) => path !== '/')
  // Opening a folder must not expose a hidden one inside it. The checkout is an exception: it is the project's, so a
  // channel may list it.
  const canOpen = (path: string) =>
    !isUnder(privateDir, realOf(path)) && !closed.some((other) => other !== place.root && isUnder(realOf(path), other))
  const skills = [
    join(claude, 'skills'),
    join(claude, 'plugins/cache'),
    join(codex, 'skills'),
    join(home, '.agents/skills'),
  ]
  const listed = policy.folders.map((path) => path.replace(/^~(?=\/)/, home))
  const shared = outermost(
    existing([...skills, ...listed])
      .filter(canOpen)
      .map(realOf),
  )
  const tools = existing([...toolchainsOf(env, home), installationOf(program), ...packages.readable]).filter(canOpen)
  return {
    hidden: outermost(closed),
    readable: outermost([
      ...shared,
      ...tools,
      ...tools.map(realOf),
      ...existing([place.store]),
      join(folder, 'settings'),
    ]),
    writable: [...new Set([place.worktree, place.gitDir, temporary, ...packages.writable])],
    readOnly: existing(['hooks', 'config'].map((name) => join(place.gitDir, name))),
    shared,
    credentials,
    hosts: [...new Set([...packages.hosts, ...policy.hosts])],
    env: { ...packages.env, ...git.env, TMPDIR: temporary },
    settings: join(folder, 'settings'),
  }
}
