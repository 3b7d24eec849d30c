// Where Claude Code sends its requests, and with what. Its settings files can set that as the environment can.
import { readdir, readFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { directToLoopback, requireDirectLoopback } from '../../environment/proxy.ts'
import { type Variables, without } from '../../environment/variables.ts'
import { asObject, type Json, parseObject } from '../json.ts'
import type { Cli } from '../provider.ts'
import { configDirOf } from './external/registry.ts'
import { KEY_VARIABLE } from './product.ts'

const MANAGED = process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code'

/** The variables that choose a model's address, its credentials or the way there. */
const CONNECTING = [
  /^(ANTHROPIC|AWS|CLOUD_ML|VERTEX|GOOGLE)_/,
  /^CLAUDE_CODE_(USE_|SKIP_.*_AUTH$|OAUTH_TOKEN$|CLIENT_)/,
  /^((HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS)$/i,
]

export const readJson = async (path: string) =>
  parseObject((await readFile(path, 'utf8').catch(() => '')).replace(/^\ufeff/, ''))

const envOf = (settings: Json) => without(asObject(settings.env), () => false)

export const readState = ({ env }: Cli) =>
  readJson(join(env.CLAUDE_CONFIG_DIR || env.HOME || homedir(), '.claude.json'))

async function readManaged({ env }: Cli) {
  const parts = join(MANAGED, 'managed-settings.d')
  const names = (await readdir(parts).catch(() => [])).filter((name) => name.endsWith('.json')).sort()
  const paths = [
    join(MANAGED, 'managed-settings.json'),
    ...names.map((name) => join(parts, name)),
    join(configDirOf(env), 'remote-settings.json'),
  ]
  const layers = await Promise.all(paths.map(async (path) => ({ path, settings: await readJson(path) })))
  return layers.map((layer) => ({ ...layer, env: envOf(layer.settings) }))
}

/** An administrator's settings outrank Thorp's. */
export const isSandboxTurnedOff = async (cli: Cli): Promise<boolean> =>
  (await readManaged(cli)).some(({ settings }) => asObject(settings.sandbox).enabled === false)

/** A project's settings for `folder`, the weakest first. The person's local ones may be at the checkout's `root`. */
export const projectSettingsPaths = (folder: string, root: string): string[] => [
  join(folder, '.claude/settings.json'),
  ...[root, folder].map((it) => join(it, '.claude/settings.local.json')),
]

export const readProjectSettings = (folder: string, root: string): Promise<Json[]> =>
  Promise.all(projectSettingsPaths(folder, root).map(readJson))

/** What settings say of the connection. Without that, a project's key would go to Anthropic instead of its gateway. */
export const connectionOf = (settings: Json): Json => ({
  env: without(envOf(settings), (name) => !CONNECTING.some((it) => it.test(name))),
})

const isGateway = ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_UNIX_SOCKET: socket }: Variables) =>
  Boolean(socket || (url && !/^https:\/\/api\.anthropic\.com(\/|$)/.test(url)))

/** The variables that Claude Code ends up with, and whether any of their sources names a gateway. */
export async function readConnection(cli: Cli, project: Json[] = []) {
  const user = join(configDirOf(cli.env), 'settings.json')
  const [managed, ...own] = await Promise.all([readManaged(cli), readState(cli), readJson(user)])
  const layers = [cli.env, ...[...own, ...project].map(envOf), ...managed.map(({ env }) => env)]
  return { env: Object.assign({}, ...layers) as Variables, hasGateway: layers.some(isGateway), managed }
}

/** A session's environment, and the variables for its `--settings`, which outrank the person's own. */
export async function connect(cli: Cli, useKey: boolean, project: Json[]) {
  const { env, hasGateway, managed } = await readConnection(cli, project)
  // Claude Code reads NO_PROXY only where no_proxy is not set.
  const fixed = managed.findLast((layer) => layer.env.no_proxy)
  if (fixed) requireDirectLoopback(env, fixed.env.no_proxy, fixed.path)
  const direct = directToLoopback(env)
  // Without its key, a gateway would be sent the subscription's token.
  const keepsKey = useKey || hasGateway
  return { env: { ...without(cli.env, (name) => name === KEY_VARIABLE && !keepsKey), ...direct }, direct, fullEnv: env }
}
