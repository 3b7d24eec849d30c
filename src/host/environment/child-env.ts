import { delimiter } from 'node:path'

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
/** npm writes its variables in lower case; NPM_CONFIG_* and NPM_TOKEN are the user's. */
const NPM = /^(npm_.*|INIT_CWD)$/
const THORP = /^THORP_/
const FORGE_TOKENS = /^(GH|GITHUB|GITEA|FORGEJO|GITLAB|GLAB|GL)_(.*_)?(TOKEN|PAT)$/
/** Set inside a git hook or alias, these would point a child's git at another repository. */
const GIT_LOCATION = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY|NAMESPACE)$/

const DROPPED = [...AGENT_MARKERS, NPM, THORP, FORGE_TOKENS, GIT_LOCATION]

/** `npm run` puts each ancestor's node_modules/.bin, and then its own node-gyp-bin, before the user's PATH. */
function withoutNpmEntries(path: string): string {
  const entries = path.split(delimiter)
  const last = entries.findLastIndex((entry) => entry.endsWith('/node-gyp-bin'))
  return entries.filter((entry, i) => i > last || !/\/(node_modules\/\.bin|node-gyp-bin)$/.test(entry)).join(delimiter)
}

/** The environment for any child of Thorp: the user's own, without what belongs to Thorp or to what started it. */
export function childEnv(env: Env): Record<string, string> {
  const kept: Record<string, string> = {}
  for (const [name, value] of Object.entries(env)) {
    if (value !== undefined && !DROPPED.some((pattern) => pattern.test(name))) kept[name] = value
  }
  if (kept.PATH) kept.PATH = withoutNpmEntries(kept.PATH)
  if (env.npm_execpath) for (const name of ['NODE', 'COLOR']) delete kept[name]
  // Where the URL has no password, the hub signs in with this one.
  if (env.THORP_DATABASE_URL) delete kept.PGPASSWORD
  return kept
}
