import { join } from 'node:path'
import { directToLoopback, requireDirectLoopback } from '../../environment/proxy.ts'
import type { Json } from '../json.ts'
import type { Plan, Setting } from '../provider.ts'
import { KEY_PROVIDER, KEY_VARIABLE } from './product.ts'
import { promptingRules, readUserConfig } from './user-config.ts'

const PROFILE = 'thorp'

/** These act outside the sandbox without asking. */
const FEATURES_OFF = ['hooks', 'apps', 'plugins', 'browser_use', 'computer_use', 'skill_mcp_dependency_install']

/** Every level has a `deny` entry, which also keeps a command that a rule allows inside the sandbox. */
function accessFor({ launch: { permissions: level, place }, privateDir }: Setting): Record<string, string> {
  const reading = { [privateDir]: 'deny' }
  if (level === 'read') return reading
  const editing = { ...reading, [place.worktree]: 'write', [join(place.worktree, '.git')]: 'read' }
  if (level === 'edit') return editing
  const git = place.commonGitDir
  return {
    [place.root]: 'read',
    [git]: 'write',
    [place.gitDir]: 'write',
    [join(git, 'hooks')]: 'read',
    [join(git, 'config')]: 'read',
    ...editing,
  }
}

function profileFor(setting: Setting): Json {
  // With a bare access, a path that holds `[` or `*` would be taken as a glob and miss its folder.
  const entries = Object.entries(accessFor(setting)).map(([path, access]) => [path, { '.': access }])
  // Under `ask` each command is approved first, and then needs the same room as under `run`.
  const runs = ['ask', 'run'].includes(setting.launch.permissions)
  return {
    extends: runs ? ':workspace' : ':read-only',
    network: { enabled: runs },
    filesystem: Object.fromEntries(entries),
  }
}

export async function plan(setting: Setting): Promise<Plan> {
  const { launch, cli, dir, marks, useKey } = setting
  const asks = launch.permissions === 'ask'
  const [user, rules] = await Promise.all([readUserConfig(cli), asks ? promptingRules(cli) : []])
  const env = { ...cli.env, ...user.dotenv.variables }
  // Codex reads no_proxy only where NO_PROXY is not set.
  requireDirectLoopback(env, user.dotenv.variables.NO_PROXY, user.dotenv.path)
  const keyProvider = {
    name: 'OpenAI',
    env_key: KEY_VARIABLE,
    env_http_headers: { 'OpenAI-Organization': 'OPENAI_ORGANIZATION', 'OpenAI-Project': 'OPENAI_PROJECT' },
    ...(user.keyAddress && { base_url: user.keyAddress }),
  }
  const thread = {
    // Codex takes a project's settings, rules and servers from `cwd`, and works in the environment's folder.
    // So nothing on the branch configures it, AGENTS.md still loads, and Thorp can add rules of its own.
    cwd: dir,
    environments: [{ environmentId: 'local', cwd: launch.place.cwd }],
    model: launch.model,
    ...(useKey && { modelProvider: KEY_PROVIDER }),
    developerInstructions: launch.brief,
    approvalPolicy: asks ? 'untrusted' : 'never',
    approvalsReviewer: 'user',
    permissions: PROFILE,
    config: {
      default_permissions: PROFILE,
      permissions: { [PROFILE]: profileFor(setting) },
      // Stated here, or Codex would record it in the user's config.toml.
      projects: { [dir]: { trust_level: 'trusted' } },
      mcp_servers: Object.fromEntries(user.servers.map((name) => [name, { enabled: false }])),
      features: Object.fromEntries([...FEATURES_OFF, 'unbounded_connection_retries'].map((name) => [name, false])),
      shell_environment_policy: { set: marks },
      ...(launch.permissions !== 'run' && { web_search: 'disabled' }),
      ...(useKey && { model_providers: { [KEY_PROVIDER]: keyProvider } }),
    },
  }
  return {
    args: ['app-server'],
    env: { ...cli.env, ...directToLoopback(env) },
    fullEnv: env,
    files: Object.fromEntries(rules.map(([name, text]) => [`.codex/rules/${name}`, text])),
    setup: { thread, asks, needsSignIn: user.needsSignIn, worktree: launch.place.worktree, cwd: launch.place.cwd },
  }
}
