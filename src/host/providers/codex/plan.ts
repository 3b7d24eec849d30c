import { directToLoopback, requireDirectLoopback } from '../../environment/proxy.ts'
import { credentialsIn } from '../../sandbox/confinement.ts'
import type { Plan, Setting } from '../provider.ts'
import { loadOwnSetup } from './own-setup.ts'
import { mapPolicy } from './policy.ts'
import { KEY_PROVIDER, KEY_VARIABLE, PROFILE } from './product.ts'
import { readUserConfig } from './user-config.ts'

/**
 * At each turn Codex runs `git status` in its folder, outside the sandbox. That would start any filter which the agent
 * has configured, as through `.git/commondir`. This setting ends that one git command before it reads a file.
 */
const NO_GIT_STATUS = { GIT_CONFIG_PARAMETERS: "'status.showUntrackedFiles=not-outside-the-sandbox'" }

export async function plan(setting: Setting): Promise<Plan> {
  const { launch, cli, sandbox, useKey } = setting
  const user = await readUserConfig(cli)
  const env = { ...cli.env, ...user.dotenv.variables }
  // Codex reads no_proxy only where NO_PROXY is not set.
  requireDirectLoopback(env, user.dotenv.variables.NO_PROXY, user.dotenv.path)
  const policy = await mapPolicy(setting, [...credentialsIn(env), ...user.keyVariables])
  const own = await loadOwnSetup(setting, policy.project)
  const keyProvider = {
    name: 'OpenAI',
    env_key: KEY_VARIABLE,
    env_http_headers: { 'OpenAI-Organization': 'OPENAI_ORGANIZATION', 'OpenAI-Project': 'OPENAI_PROJECT' },
    ...(user.keyAddress && { base_url: user.keyAddress }),
  }
  const thread = {
    // Codex takes a project's settings, rules and servers from `cwd`, and works in the environment's folder.
    // So nothing on the branch configures it, AGENTS.md still loads, and Thorp can add rules of its own.
    cwd: policy.project,
    environments: [{ environmentId: 'local', cwd: launch.place.cwd }],
    model: launch.model,
    ...(useKey && { modelProvider: KEY_PROVIDER }),
    developerInstructions: [...own.instructions, launch.brief].join('\n\n'),
    approvalPolicy: policy.approvalPolicy,
    approvalsReviewer: 'user',
    permissions: PROFILE,
    config: {
      ...policy.config,
      // Stated here, or Codex would record it in the user's config.toml.
      projects: { [policy.project]: { trust_level: 'trusted' } },
      mcp_servers: own.servers,
      ...(launch.effort && { model_reasoning_effort: launch.effort }),
      features: {
        ...Object.fromEntries([...own.featuresOff, 'unbounded_connection_retries'].map((name) => [name, false])),
        ...policy.features,
      },
      ...(useKey && { model_providers: { [KEY_PROVIDER]: keyProvider } }),
    },
  }
  return {
    args: ['app-server', ...own.args],
    sources: own.sources,
    // The person's hooks would inherit it, and run unconfined among the agent's files in any case.
    env: {
      ...cli.env,
      ...directToLoopback(env),
      ...(launch.policy.reach !== 'machine' && !own.hasOwnHooks && NO_GIT_STATUS),
    },
    fullEnv: env,
    files: {},
    setup: {
      thread,
      loaded: own.loaded,
      ownSetup: launch.policy.ownSetup,
      resume: launch.resume,
      asks: launch.policy.edge === 'ask',
      confined: sandbox !== null,
      asksAtEdge: launch.policy.reach === 'sandbox',
      needsSignIn: user.needsSignIn,
      worktree: launch.place.worktree,
      cwd: launch.place.cwd,
    },
  }
}
