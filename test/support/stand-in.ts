import { fork } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { storeCredential } from './gitea.ts'
import { bareHome, makeBareRemote, scratch } from './scratch.ts'

/**
 * A forge's stand-in, shaped like `startGitea()`. It is a process of its own, since tests wait for git synchronously.
 * `close` throws if any request or reply broke the forge's description.
 */
export async function startStandIn({ program, prefix, owner }) {
  const { dir, remove } = scratch()
  const { env } = bareHome(dir)
  const [user, token] = ['tester', 'made-up-forge-token']
  const server = fork(join(import.meta.dirname, program), [dir, token], { env, execArgv: [] })
  const exited = once(server, 'exit')
  const [url] = await Promise.race([
    once(server, 'message'),
    exited.then(() => Promise.reject(new Error('No stand-in'))),
  ])

  /** `path` is below the API's root. Returns the reply's JSON, and throws unless the call succeeds. */
  async function api(method, path, body?) {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
    const response = await fetch(`${url}/${prefix}/${path}`, { method, headers, body: body && JSON.stringify(body) })
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`)
    return response.json()
  }

  const control = async (...call) =>
    (await fetch(`${url}/control`, { method: 'POST', body: JSON.stringify(call) })).json()
  /** What the server has seen: each token or password, each call of the API, and each breach of the description. */
  const seen = () => control('seen')
  return {
    url,
    user,
    token,
    api,
    seen,
    control,
    async createRepo(name) {
      makeBareRemote(join(dir, owner, `${name}.git`), env)
      return `${url}/${owner}/${name}.git`
    },
    signIn: (home) => storeCredential(home, url, user, token),
    setCheck: (name, commit, check) => control('setCheck', `${owner}/${name}`, commit, check),
    addReview: (name, number, review) => control('addReview', `${owner}/${name}`, number, review),
    addComment: (name, number, comment) => control('addComment', `${owner}/${name}`, number, comment),
    failJob: (name, commit, job) => control('failJob', `${owner}/${name}`, commit, job),
    async close() {
      const { breaches } = await seen()
      server.kill()
      await exited
      remove()
      if (breaches.length > 0) throw new Error(`Not as the forge describes it:\n${breaches.join('\n')}`)
    },
  }
}
