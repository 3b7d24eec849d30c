import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { promisify } from 'node:util'
import { expect } from 'vitest'
import which from 'which'
import { failNextJob } from './gitea-runner.ts'
import { bareHome, freePort, gitIn, scratch, withoutRoot, writeFiles } from './scratch.ts'

const binary = which.sync(process.env.THORP_TEST_GITEA || 'gitea', { nothrow: true })
const NOT_FOUND = 'Gitea was not found: put it on the PATH, or set THORP_TEST_GITEA to its binary'

/** Why tests that need Gitea are skipped, or ''. In CI they are never skipped, and fail instead. */
export const giteaMissing = binary || process.env.CI === 'true' ? '' : NOT_FOUND

/** Makes git in `home` answer for `url` with this sign-in, through a credential helper. */
export function storeCredential(home, url, username, password) {
  const helper = `!f() { echo username=${username}; echo password=${password}; }; f`
  gitIn(home, { PATH: process.env.PATH, HOME: home })('config', '--global', `credential.${url}.helper`, helper)
}

/** A real Gitea on loopback with one user. `settings` is more text for its app.ini. */
export async function startGitea({ settings = '', actions = false } = {}) {
  if (!binary) throw new Error(NOT_FOUND)
  const { dir, remove } = scratch()
  const { home, env } = bareHome(dir)
  const port = await freePort()
  const url = `http://127.0.0.1:${port}`
  const [user, password] = ['tester', 'made-up-password']
  const config = join(home, 'app.ini')
  writeFiles(home, {
    'app.ini': `
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = ${url}/
DISABLE_SSH = true
OFFLINE_MODE = true
LFS_START_SERVER = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[cron.update_checker]
ENABLED = false
; The default queue is polled, up to two seconds apart.
[queue]
TYPE = channel
[indexer]
ISSUE_INDEXER_TYPE = db
; It would make an RSA key at each start.
[oauth2]
ENABLED = false
[actions]
ENABLED = ${actions}
[log]
LEVEL = Error
${settings}`,
  })
  const identity = withoutRoot(dir, home, config)
  const options = { cwd: home, env: { ...env, PATH: `${env.PATH}:/usr/bin:/bin`, USER: user }, ...identity }
  const flags = ['--config', config, '--work-path', home]
  const run = async (...args) => (await promisify(execFile)(binary, [...flags, ...args], options)).stdout.trim()
  await run('migrate')
  async function addUser(name) {
    const account = ['--username', name, '--password', password, '--email', `${name}@example.test`]
    await run('admin', 'user', 'create', ...account, '--must-change-password=false')
    return run('admin', 'user', 'generate-access-token', '--username', name, '--scopes', 'all', '--raw')
  }
  const token = await addUser(user)
  const tokens = { [user]: token }

  const server = spawn(binary, [...flags, 'web'], { ...options, stdio: ['ignore', 'pipe', 'pipe'] })
  const exited = once(server, 'exit')
  let log = ''
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (log += text))

  /** `path` is below /api/v1. Returns the reply's JSON, and throws unless the call succeeds. */
  async function api(method, path, body?, as = token) {
    const response = await fetch(`${url}/api/v1/${path.replace(/^\/?(api\/v1\/)?/, '')}`, {
      method,
      headers: { authorization: `token ${as}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    })
    const text = await response.text()
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`)
    return text ? JSON.parse(text) : null
  }

  while (!(await api('GET', 'version').catch(() => null))) {
    if (server.exitCode !== null) throw new Error(`Gitea did not start:\n${log}`)
    await setTimeout(50)
  }
  return {
    url,
    user,
    password,
    token,
    api,
    /** As another user, who is made at the first call. */
    async apiAs(name, method, path, body?) {
      tokens[name] ??= await addUser(name)
      return api(method, path, body, tokens[name])
    },
    /** An empty private repository. */
    async createRepo(name) {
      const { clone_url } = await api('POST', 'user/repos', { name, private: true, default_branch: 'main' })
      // Each hook starts Gitea anew at every push, and this one only guards refs/pull.
      rmSync(join(home, 'data/gitea-repositories', user, `${name.toLowerCase()}.git`, 'hooks/update'))
      return clone_url
    },
    signIn: (home) => storeCredential(home, url, user, token),
    listPulls: (name) => api('GET', `repos/${user}/${name}/pulls?state=all`),
    closePull: (name, number) => api('PATCH', `repos/${user}/${name}/pulls/${number}`, { state: 'closed' }),
    // Gitea refuses until it has checked that the pull request merges.
    mergePull: (name, number) =>
      expect.poll(() => api('POST', `repos/${user}/${name}/pulls/${number}/merge`, { Do: 'squash' })).toBeNull(),
    setCheck: (repository, commit, { name, state, text = '', url = '' }) =>
      api('POST', `repos/${user}/${repository}/statuses/${commit}`, {
        context: name,
        state: { passed: 'success', failed: 'failure' }[state] ?? state,
        description: text,
        target_url: url,
      }),
    /** `by` is `tester`, `writer` or `reader`, who has the access that the name says. */
    async addReview(name, number, { by, verdict, text = '', comments = [] }) {
      const repository = `repos/${user}/${name}`
      tokens[by] ??= await addUser(by)
      if (by !== user) {
        await api('PUT', `${repository}/collaborators/${by}`, { permission: by === 'writer' ? 'write' : 'read' })
      }
      const review = {
        event: { approved: 'APPROVED', changes: 'REQUEST_CHANGES', comment: 'COMMENT' }[verdict],
        body: text,
        comments: comments.map(({ path, line, text }) => ({ path, new_position: line, body: text })),
      }
      await api('POST', `${repository}/pulls/${number}/reviews`, review, tokens[by])
    },
    async addComment(name, number, { by, text }) {
      await api('POST', `repos/${user}/${name}/issues/${number}/comments`, { body: text }, tokens[by])
    },
    /** It needs `actions`, and a commit with the runner's `WORKFLOW`. */
    async failJob(name, _commit, { output }) {
      const registration = await api('POST', `repos/${user}/${name}/actions/runners/registration-token`)
      await failNextJob(url, registration.token, output)
    },
    async close() {
      server.kill('SIGKILL')
      await exited
      remove()
    },
  }
}
