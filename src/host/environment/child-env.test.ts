import { expect, test } from 'vitest'
import { childEnv } from './child-env.ts'

const envOf = (names) => Object.fromEntries(names.split(' ').map((name) => [name, 'x']))

test('drops agent markers, npm’s variables and Thorp’s secrets, and keeps the user’s settings', () => {
  const kept = envOf(
    'HOME HTTPS_PROXY no_proxy SSH_AUTH_SOCK NPM_TOKEN NPM_CONFIG_REGISTRY npm_config_registry GH_HOST GIT_SSH_COMMAND ANTHROPIC_API_KEY ' +
      'CLAUDE_CONFIG_DIR CLAUDE_CODE_USE_BEDROCK CLAUDE_CODE_OAUTH_TOKEN CODEX_HOME',
  )
  const dropped = envOf(
    'CLAUDECODE CLAUDE_CODE_CHILD_SESSION CLAUDE_CODE_SESSION_ID CLAUDE_CODE_ENTRYPOINT CODEX_THREAD_ID CODEX_SANDBOX ' +
      'npm_execpath npm_config_prefix INIT_CWD NODE THORP_HOME THORP_SESSION GIT_DIR ' +
      'GH_TOKEN GH_ENTERPRISE_TOKEN GITHUB_TOKEN GITEA_TOKEN FORGEJO_TOKEN GITLAB_TOKEN',
  )
  expect(childEnv({ ...kept, ...dropped, UNSET: undefined })).toStrictEqual(kept)
})

test('takes from the PATH only what npm run put there', () => {
  const own = '/usr/bin:/home/me/node_modules/.bin'
  expect(childEnv({ PATH: own }).PATH).toBe(own)
  expect(childEnv({ PATH: `/app/node_modules/.bin:/node_modules/.bin:/npm/lib/node-gyp-bin:${own}` }).PATH).toBe(own)
})

test('keeps the hub’s database from its children, and leaves the user’s own PGPASSWORD otherwise', () => {
  expect(childEnv(envOf('THORP_DATABASE_URL PGPASSWORD HOME'))).toStrictEqual(envOf('HOME'))
  expect(childEnv(envOf('PGPASSWORD'))).toStrictEqual(envOf('PGPASSWORD'))
})
