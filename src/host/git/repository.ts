import { existsSync } from 'node:fs'
import { opendir, realpath } from 'node:fs/promises'
import { homedir } from 'node:os'
import { isAbsolute, join, relative, resolve } from 'node:path'
import { ProblemError } from '../../protocol/problem.ts'
import type { Env } from '../environment/child-env.ts'
import { redact } from './address.ts'
import type { Git } from './git.ts'
import { withoutHooks } from './hooks.ts'

/** Where a change lives, if not all on the repository's usual remote. */
export interface Fork {
  /** The remote that has its base and its pull request. */
  upstream: string
  /** The remote that has its branch. */
  remote: string
  /** That remote's address, if it is somebody else's fork, which the configuration does not have. */
  url?: string
}

export interface Location {
  /** The top of the person's checkout. */
  root: string
  commonGitDir: string
  /** The chosen folder, relative to the root. */
  subfolder: string
  /** Set for a change that is not all on the usual remote. */
  fork?: Fork
}

export interface Setting {
  scope: string
  key: string
  value: string
}

/** A repository with its configuration as it was just read. */
export interface Repository extends Location {
  /** Works on refs and objects. It must not be given a command that uses the index or the files. */
  git: Git
  settings: Setting[]
  /** The name of the remote that has the base and the pull requests. `atHead` gives the one to push to. */
  remote: string | null
}

/** Whether the repository has been moved or deleted. */
export const isMissing = ({ root, commonGitDir }: Location): boolean =>
  !existsSync(root) || !existsSync(join(commonGitDir, 'HEAD'))

export const locationOf = ({ root, commonGitDir, subfolder }: Location): Location => ({ root, commonGitDir, subfolder })

export const homeOf = (env: Env): string => env.HOME ?? homedir()

/** On macOS, EPERM comes from its privacy controls, and no change of the folder's permissions would help. */
export const unreadable = (folder: string, { code }: NodeJS.ErrnoException): ProblemError =>
  code === 'EPERM' && process.platform === 'darwin'
    ? new ProblemError('folderProtected', { folder, node: process.execPath })
    : new ProblemError('folderUnreadable', { folder })

/** The real path of a folder as a person types or pastes it. */
export async function resolveFolder(typed: string, env: Env): Promise<string> {
  const unquoted = typed.trim().replace(/^(["'])(.*)\1$/, '$2')
  const paths = [typed, unquoted, unquoted.replace(/\\(.)/g, '$1')]
    .map((path) => path.replace(/^[~～](?=\/|$)/, () => homeOf(env)))
    .filter((path) => isAbsolute(path))
  if (paths.length === 0) throw new ProblemError('folderRelative', { folder: typed })
  for (const path of paths) {
    // It is opened, since `stat` also succeeds on a folder that may not be read.
    const found = await opendir(path).catch((error) => {
      if (error.code === 'EACCES' || error.code === 'EPERM') throw unreadable(path, error)
    })
    await found?.close()
    if (found) return realpath(path)
  }
  throw new ProblemError('folderMissing', { folder: unquoted })
}

export async function locate(git: Git, folder: string): Promise<Location> {
  const found = await git.with({ cwd: folder }).attempt(['rev-parse', '--show-toplevel', '--git-common-dir'])
  if (/not a git repository/.test(found.stderr)) throw new ProblemError('notRepository', { folder })
  if (/must be run in a work tree|bare repository/.test(found.stderr))
    throw new ProblemError('bareRepository', { folder })
  const [root, common] = found.stdout.toString().split('\n')
  if (found.code !== 0 || !root || !common) {
    throw new ProblemError('gitFailed', { command: 'rev-parse' }, redact(found.stderr))
  }
  return { root, commonGitDir: await realpath(resolve(folder, common)), subfolder: relative(root, folder) }
}

export async function readSettings(git: Git): Promise<Setting[]> {
  const output = await git.text(['config', '--list', '--show-scope', '-z'])
  return Array.from(output.matchAll(/([^\0]*)\0([^\0\n]*)\n?([^\0]*)\0/g), ([, scope = '', key = '', value = '']) => ({
    scope,
    key,
    value,
  }))
}

export const readKeys = async (git: Git): Promise<string[]> => (await readSettings(git)).map(({ key }) => key)

export const settingOf = (settings: Setting[], key: string): string | undefined =>
  settings.findLast((setting) => setting.key === key)?.value

/** `origin`, or else the first. */
export function usualRemote(settings: Setting[]): string | null {
  const remotes = settings.flatMap(({ key }) => /^remote\.([^-].*)\.url$/.exec(key)?.[1] ?? [])
  return remotes.includes('origin') ? 'origin' : (remotes[0] ?? null)
}

export async function openRepository(base: Git, { root, commonGitDir, subfolder }: Location): Promise<Repository> {
  const git = base.with({ cwd: root, env: { GIT_DIR: commonGitDir } })
  const settings = await readSettings(git)
  const identity = Object.entries({ 'user.name': 'Thorp', 'user.email': 'thorp@localhost' })
    .filter(([key]) => !settingOf(settings, key))
    .map(([key, value]) => `${key}=${value}`)
  return {
    root,
    commonGitDir,
    subfolder,
    settings,
    remote: usualRemote(settings),
    git: git
      .with({ settings: [...identity, ...confined(settings, root)] })
      .with(withoutHooks(settings.map(({ key }) => key))),
  }
}

/**
 * Git starts filters and merge drivers in the worktree, where a command such as `./strip.sh` or `python -m strip`
 * is the agent's to rewrite. Filters start in the person's checkout instead, and merges are plain.
 */
function confined(settings: Setting[], root: string): string[] {
  return settings.flatMap(({ key, value }) => {
    if (/^merge\.[^=]+\.driver$/.test(key)) return [`${key}=git merge-file %A %O %B`]
    const kind = /^filter\.[^=]+\.(clean|smudge|process)$/.exec(key)?.[1]
    if (!kind) return []
    // LFS loads no code from its folder, and must be started in the worktree.
    if (!value || /^git[- ]lfs [\w %-]+$/.test(value)) return [`${key}=${value}`]
    const folder = root.replaceAll("'", "'\\''")
    return [`${key}=cd '${kind === 'process' ? folder : folder.replaceAll('%', '%%')}' || exit; ${value}`]
  })
}

/** The remote's address after `insteadOf`. It may hold credentials. */
export const remoteUrl = ({ git }: Repository, remote: string): Promise<string> =>
  git.text(['ls-remote', '--get-url', remote])

/** A scope in which git uses no network and none of the filters that `keys` define. */
export function disarmed(keys: string[]) {
  const filters = new Set(keys.flatMap((key) => /^(filter\..*)\.\w+$/.exec(key)?.[1] ?? []))
  const settings = [...filters].flatMap((filter) => {
    // `git -c` ends the key at the first equals sign.
    if (filter.includes('=')) throw new ProblemError('gitFailed', { command: 'config' }, `bad name: ${redact(filter)}`)
    return ['clean=', 'smudge=', 'process=', 'required=false'].map((rest) => `${filter}.${rest}`)
  })
  return { settings, env: { GIT_ALLOW_PROTOCOL: 'none' } }
}
