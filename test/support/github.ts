import { fork } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { storeCredential } from './gitea.ts'
import { bareHome, makeBareRemote, scratch } from './scratch.ts'

/**
 * A stand-in for GitHub Enterprise Server, shaped like `startGitea()`. It is a process of its own, since tests
 * wait for git synchronously. `close` throws if any request or reply broke GitHub's OpenAPI description.
 */
export async function startGithub() {
  const { dir, remove } = scratch()
  const { env } = bareHome(dir)
  const [user, token] = ['tester', 'made-up-github-token']
  const server = fork(join(import.meta.dirname, 'github-server.js'), [dir, token], { env, execArgv: [] })
  const exited = once(server, 'exit')
  const [url] = await Promise.race([
    once(server, 'message'),
    exited.then(() => Promise.reject(new Error('No stand-in'))),
  ])

  /** `path` is below /api/v3. Returns the reply's JSON, and throws unless the call succeeds. */
  async function api(method, path, body?) {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
    const response = await fetch(`${url}/api/v3/${path}`, { method, headers, body: body && JSON.stringify(body) })
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`)
    return response.json()
  }

  /** What the server has seen: each token or password, and each breach of the description. */
  const seen = async () => (await fetch(`${url}/seen`)).json()
  return {
    url,
    user,
    token,
    api,
    seen,
    async createRepo(name) {
      makeBareRemote(join(dir, user, `${name}.git`), env)
      return `${url}/${user}/${name}.git`
    },
    signIn: (home) => storeCredential(home, url, user, token),
    async close() {
      const { breaches } = await seen()
      server.kill()
      await exited
      remove()
      if (breaches.length > 0) throw new Error(`Not as GitHub describes it:\n${breaches.join('\n')}`)
    },
  }
}
