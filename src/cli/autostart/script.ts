import { childEnv } from '../../host/environment/child-env.ts'
import { KEEPER_MARK } from '../../protocol/keeper.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Home } from '../home.ts'
import { withAbsolutePaths } from '../settings.ts'

/** Thorp's own settings and its forges'. */
const OWN = /^(THORP|GH|GITEA|FORGEJO|GITLAB|GL)_|^GITHUB_(TOKEN|ENTERPRISE_TOKEN|SERVER_URL)$/
/** Where the CLIs are, whose account they use, and how they and setup commands reach the network. */
const INHERITED = [
  /^(PATH|SHELL|LANG|LC_ALL|XDG_(CONFIG|DATA|CACHE|STATE)_HOME)$/,
  /^(ANTHROPIC|CLAUDE|OPENAI|CODEX)_/,
  /^((HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|NPM_CONFIG_.*)$/i,
]
/** The variables of each cloud that serves models, and the switches that make Claude Code use it. */
const CLOUDS = [
  { variables: /^AWS_/, switches: ['BEDROCK', 'MANTLE', 'ANTHROPIC_AWS'] },
  { variables: /^(CLOUD_ML|VERTEX|GOOGLE|GCLOUD|CLOUDSDK)_/, switches: ['VERTEX', 'ANTHROPIC_GOOGLE_CLOUD'] },
  { variables: /^AZURE_/, switches: ['FOUNDRY'] },
]
const SECRET = /_(KEY|SECRET|TOKEN|PASSWORD)(_|$)/
const VARIABLE_NAME = /^[a-z_]\w*$/i

/** Regions and profiles are always carried, since a switch may be in a settings file. Keys are written to disk only if needed. */
function isForCloud(name: string, env: NodeJS.ProcessEnv): boolean {
  const isOn = (which: string) => /^(1|true|yes|on)$/i.test(env[`CLAUDE_CODE_USE_${which}`]?.trim() ?? '')
  return CLOUDS.some(({ variables, switches }) => variables.test(name) && (!SECRET.test(name) || switches.some(isOn)))
}

/** What a service gets of this environment, so that it works as a Thorp started from here would. */
export function carriedFrom(env: NodeJS.ProcessEnv, home: Home, also: string[]): Record<string, string> {
  const missing = also.find((name) => !VARIABLE_NAME.test(name) || env[name] === undefined)
  if (missing !== undefined) throw new ProblemError('serviceNoVariable', { name: missing })
  const carried = [
    ...Object.entries(env).filter(([name]) => also.includes(name) || (OWN.test(name) && name !== KEEPER_MARK)),
    ...Object.entries(childEnv(env)).filter(
      ([name]) => INHERITED.some((pattern) => pattern.test(name)) || isForCloud(name, env),
    ),
  ].filter(([name]) => VARIABLE_NAME.test(name))
  return { ...withAbsolutePaths(Object.fromEntries(carried)), THORP_HOME: home.root }
}

const quote = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`

const launchOf = (entry: string) =>
  [
    `node=${quote(process.execPath)}`,
    '# An upgrade of Node removes the folder of the old version.',
    '[ -x "$node" ] || node=node',
    `exec "$node" ${quote(entry)} serve`,
    '',
  ].join('\n')

/** What the service runs. It holds secrets, which a unit or a plist would show to other programs. */
export const scriptOf = (home: Home, entry: string, variables: Record<string, string>) =>
  [
    '# Written by "thorp service install".',
    `exec >>${quote(home.log)} 2>&1`,
    ...Object.entries(variables).map(([name, value]) => `export ${name}=${quote(value)}`),
    `cd ${quote(home.root)} || exit`,
    launchOf(entry),
  ].join('\n')

/** The same script with the same variables, for another installation of Thorp. */
export const withEntry = (script: string, entry: string): string =>
  script.slice(0, script.lastIndexOf('\nnode=') + 1) + launchOf(entry)
