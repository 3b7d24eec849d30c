// What the shell that started Thorp had set up for the folder that it was in. None of it is meant for other projects.
import { readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { inflateSync } from 'node:zlib'
import { parse as parseIni } from 'ini'
import { type Variables, without } from './variables.ts'

/** How direnv remembers what it has loaded. A child that had these would unload its project on leaving the folder. */
export const DIRENV_STATE = /^DIRENV_(DIFF|DIR|FILE|WATCHES)$/

function mapPath(env: Variables, change: (entries: string[]) => string[]): Variables {
  return env.PATH ? { ...env, PATH: change(env.PATH.split(delimiter)).join(delimiter) } : env
}

/** The previous and the new values of all that an .envrc changed. */
function direnvChanges(encoded: string): { p?: Variables; n?: Variables } {
  try {
    return { ...JSON.parse(inflateSync(Buffer.from(encoded, 'base64url')).toString()) }
  } catch {
    // direnv cannot undo such a record either.
    return {}
  }
}

function leaveDirenv(env: Variables): Variables {
  if (!env.DIRENV_DIFF) return env
  const { p: previous, n: loaded } = direnvChanges(env.DIRENV_DIFF)
  return { ...without(env, (name) => DIRENV_STATE.test(name) || loaded?.[name] !== undefined), ...previous }
}

const VIRTUALENV = /^(VIRTUAL_ENV(_PROMPT)?|_OLD_VIRTUAL_.*|(PIPENV|POETRY|HATCH_ENV)_ACTIVE|PYENV_VIRTUAL_ENV)$/

function leaveVirtualenv(env: Variables): Variables {
  if (!env.VIRTUAL_ENV) return env
  const bin = join(env.VIRTUAL_ENV, 'bin')
  const rest = without(env, (name) => VIRTUALENV.test(name))
  return mapPath(rest, (entries) => entries.filter((entry) => entry !== bin))
}

const CONDA = /^CONDA_(PREFIX(_\d+)?|DEFAULT_ENV|SHLVL|PROMPT_MODIFIER|STACKED_\d+)$/

/** Every shell has conda's base environment, and the one that holds Thorp's Node holds the CLIs too. */
function leaveConda(env: Variables): Variables {
  const { CONDA_PREFIX: prefix, CONDA_PREFIX_1: base, CONDA_DEFAULT_ENV: name } = env
  if (!prefix || name === 'base' || process.execPath.startsWith(`${prefix}/`)) return env
  const rest = without(env, (variable) => CONDA.test(variable))
  const before = base ? [join(base, 'bin')] : []
  return mapPath(rest, (entries) => entries.flatMap((entry) => (entry === join(prefix, 'bin') ? before : entry)))
}

/** The variables in which npm describes the script that it runs, itself and its command line. */
const NPM_RUN = [
  /^(npm_(?!config_).*|INIT_CWD|NODE|COLOR)$/,
  /^npm_config_((local_|global_)?prefix|globalconfig|user_agent|node_gyp|npm_version|init_module|argv)$/,
  /^npm_config_(loglevel|yes|call|package|global|location|workspaces?|if_present)$/,
]

function readNpmrc(path = ''): [string, unknown][] {
  try {
    return Object.entries(parseIni(readFileSync(path, 'utf8')))
  } catch {
    return []
  }
}

/**
 * npm passes its settings to a script as variables, mixed with those that the person exported. The ones that came from
 * its files and defaults must be removed: as variables they would override another project's .npmrc.
 */
function leaveNpm(env: Variables): Variables {
  if (!env.npm_execpath) return env
  const { HOME = '', npm_config_local_prefix: project, npm_config_userconfig, npm_config_globalconfig } = env
  const settings = [
    ...[project && join(project, '.npmrc'), npm_config_userconfig, npm_config_globalconfig].flatMap(readNpmrc),
    ...Object.entries({ cache: join(HOME, '.npm'), userconfig: join(HOME, '.npmrc') }),
  ]
  const expand = (text: string) => text.replace(/\$\{(\w+)\}/g, (whole, name) => env[name] ?? whole)
  const copied = new Set(settings.map(([key, value]) => `npm_config_${key.replaceAll('-', '_')}=${expand(`${value}`)}`))
  const isCopy = (name: string) =>
    copied.has(`${name}=${env[name]}`) || (name.startsWith('npm_config_') && env[name] === '')
  return without(env, (name) => NPM_RUN.some((pattern) => pattern.test(name)) || isCopy(name))
}

/** `npm run` puts each ancestor's node_modules/.bin, and then its own node-gyp-bin, before the user's PATH. */
function withoutNpmEntries(entries: string[]): string[] {
  const last = entries.findLastIndex((entry) => entry.endsWith('/node-gyp-bin'))
  return entries.filter((entry, i) => i > last || !/\/(node_modules\/\.bin|node-gyp-bin)$/.test(entry))
}

/** The environment as it would be had Thorp been started outside every project. */
export const withoutLeftovers = (env: Variables): Variables =>
  mapPath(leaveConda(leaveVirtualenv(leaveDirenv(leaveNpm(env)))), withoutNpmEntries)
