import { withoutLeftovers } from './leftovers.ts'
import { type Variables, without } from './variables.ts'

export type Env = Record<string, string | undefined>

/**
 * What an agent's shell sets for its commands. A CLI that inherits these takes itself for that agent's child.
 * They are listed one by one, since the user's own settings share their prefixes.
 */
const AGENT_MARKERS = [
  /^(CLAUDECODE|AI_AGENT|CLAUDE_(PID|EFFORT|PROJECT_DIR|ENV_FILE|JOB_DIR|PLUGIN_(ROOT|DATA)|AGENT_SDK_VERSION))$/,
  /^CLAUDE_CODE_(CHILD_SESSION|SESSION_(ID|KIND|NAME|ATTENDED|ACCESS_TOKEN)|ENTRYPOINT|EXECPATH|SSE_PORT|MESSAGING_.*)$/,
  /^CODEX_(THREAD_ID|SESSION_ID|TURN_ID|CI|SANDBOX.*|MANAGED_.*|INTERNAL_ORIGINATOR_OVERRIDE)$/,
]
const THORP = /^THORP_/
const FORGE_TOKENS = /^(GH|GITHUB|GITEA|FORGEJO|GITLAB|GLAB|GL)_(.*_)?(TOKEN|PAT)$/
/** Set inside a git hook or alias, these would point a child's git at another repository. */
const GIT_LOCATION = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY|NAMESPACE)$/

const NEVER_INHERITED = [...AGENT_MARKERS, THORP, GIT_LOCATION, /^(OLD)?PWD$/]

export const isNeverInherited = (name: string) => NEVER_INHERITED.some((pattern) => pattern.test(name))

/** The user's own environment, without what belongs to Thorp, to what started it or to the folder where that was. */
export function userEnv(env: Env): Variables {
  // Where the URL has no password, the hub signs in with this one.
  const isHubs = (name: string) => name === 'PGPASSWORD' && Boolean(env.THORP_DATABASE_URL)
  return without(withoutLeftovers(without(env, () => false)), (name) => isNeverInherited(name) || isHubs(name))
}

/** The host publishes, so nothing that works unattended needs these. */
export const withoutForgeTokens = (env: Env): Variables => without(env, (name) => FORGE_TOKENS.test(name))

/** The environment for a child of Thorp that belongs to no project. */
export const childEnv = (env: Env): Variables => withoutForgeTokens(userEnv(env))
