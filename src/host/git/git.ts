import { existsSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import { ProblemError } from '../../protocol/problem.ts'
import { childEnv, type Env } from '../environment/child-env.ts'
import { type Outcome, type ProgramOptions, runProgram } from '../os/program.ts'
import { redact } from './address.ts'
import { HOOKS_OFF } from './hooks.ts'

/** Settings that beat the user's and the repository's in every call. */
const SETTINGS = [
  ...HOOKS_OFF,
  'core.fsmonitor=',
  'submodule.recurse=false',
  'credential.interactive=false',
  // By default git does not fsync objects or refs, and a worktree is removed once its work is in a commit.
  'core.fsync=loose-object,reference',
  'gc.auto=0',
  'maintenance.auto=false',
  'worktree.useRelativePaths=false',
  'i18n.commitEncoding=UTF-8',
  'i18n.logOutputEncoding=UTF-8',
  'advice.graftFileDeprecated=false',
  'core.safecrlf=false',
  // Each of these can hide a changed file.
  'core.ignoreStat=false',
  'core.trustctime=true',
  'core.checkStat=default',
  'core.untrackedCache=false',
  'core.sparseCheckout=false',
  'core.splitIndex=false',
  'index.sparse=false',
]

const VARIABLES = {
  LC_ALL: 'C',
  THORP_GIT_FALSE: 'false',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  SSH_ASKPASS_REQUIRE: 'never',
  GCM_INTERACTIVE: 'never',
  // Replacements and grafts would show the scan another history than the one that is pushed.
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_GRAFT_FILE: '/dev/null',
}

/** Git's variables that say who the user is and how to connect. The rest point at a repository or change output. */
const PERSONAL =
  /^GIT_(SSH|SSL_|HTTP_|PROXY_|LFS_|EXEC_PATH|ALLOW_PROTOCOL|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_|VALUE_)|(AUTHOR|COMMITTER)_(NAME|EMAIL))/

/** The environment of the programs that the host runs in and around a repository. */
export function programEnv(env: Env): Env {
  const all = childEnv(env)
  const kept = Object.entries(all).filter(([name]) => !name.startsWith('GIT_') || PERSONAL.test(name))
  // A relative entry would find programs in the worktree.
  return { ...Object.fromEntries(kept), PATH: all.PATH?.split(':').filter(isAbsolute).join(':') }
}

interface Scope {
  cwd?: string
  env?: Env
  settings?: string[]
  /** Keys to set to false. Unlike those of `settings`, they may hold an equals sign. */
  disabled?: string[]
  lowPriority?: boolean
}
type CallOptions = Pick<ProgramOptions, 'input' | 'timeoutMs' | 'maxBytes'>

export interface Git {
  /** The output without its last newline. Throws when git fails. */
  text(args: string[], options?: CallOptions): Promise<string>
  bytes(args: string[], options?: CallOptions): Promise<Buffer>
  /** The NUL-separated fields of the output, as raw paths. */
  fields(args: string[], options?: CallOptions): Promise<string[]>
  attempt(args: string[], options?: CallOptions): Promise<Outcome>
  with(scope: Scope): Git
}

/** File names need not be UTF-8, so a raw path holds one character per byte. */
const rawBytes = (raw: string): Buffer => Buffer.from(raw, 'latin1')
export const readable = (raw: string): string => rawBytes(raw).toString()
export const rawPathIn = (folder: string, raw: string): Buffer =>
  Buffer.concat([Buffer.from(`${folder}/`), rawBytes(raw)])
export const asLines = (items: Iterable<string>): string => Array.from(items, (item) => `${item}\n`).join('')
export const rawList = (raws: string[]): Buffer => rawBytes(raws.map((raw) => `${raw}\0`).join(''))

export function createGit(env: Env, signal?: AbortSignal): Git {
  const variables = { ...programEnv(env), ...VARIABLES }
  return scoped({ cwd: '/', env: variables, settings: SETTINGS, disabled: [], lowPriority: false }, signal)
}

function scoped({ cwd, env, settings, disabled, lowPriority }: Required<Scope>, signal?: AbortSignal): Git {
  const flags = [
    ...settings.flatMap((setting) => ['-c', setting]),
    ...disabled.map((key) => `--config-env=${key}=THORP_GIT_FALSE`),
  ]
  const attempt: Git['attempt'] = (args, options) =>
    runProgram('git', [...flags, ...args], { cwd, env, signal, lowPriority, ...options }).catch((error) => {
      if (error?.code !== 'ENOENT') throw error
      throw existsSync(cwd) ? new ProblemError('gitMissing') : new ProblemError('folderMissing', { folder: cwd })
    })
  const bytes: Git['bytes'] = async (args, options) => {
    const { code, stdout, stderr } = await attempt(args, options)
    if (code !== 0) throw new ProblemError('gitFailed', { command: args[0] ?? '' }, redact(stderr))
    return stdout
  }
  return {
    attempt,
    bytes,
    text: async (args, options) => (await bytes(args, options)).toString().replace(/\n$/, ''),
    fields: async (args, options) => (await bytes(args, options)).toString('latin1').split('\0').slice(0, -1),
    with: (scope) =>
      scoped(
        {
          cwd: scope.cwd ?? cwd,
          env: { ...env, ...scope.env },
          settings: [...settings, ...(scope.settings ?? [])],
          disabled: [...disabled, ...(scope.disabled ?? [])],
          lowPriority: scope.lowPriority ?? lowPriority,
        },
        signal,
      ),
  }
}
