import { join } from 'node:path'
import { createApi } from '../../src/protocol/client.ts'
import { makeBareRemote, makeRepo } from './scratch.ts'

/** The people of a Thorp that a test has started, and their repositories. `address()` gives its URL and token. */
export function usersOf({ address, dir, env, run }) {
  const apiWith = (token) =>
    createApi(async (path, body) => {
      // A test that blocks for a while would next write to a connection that has been closed meanwhile.
      const headers = { authorization: `Bearer ${token()}`, 'content-type': 'application/json', connection: 'close' }
      const response = await fetch(address().url + path, { method: 'POST', headers, body })
      return { ok: response.ok, body: await response.text() }
    })
  const api = apiWith(() => address().token)
  let repos = 0

  return {
    api,
    apiWith,

    /** Runs the command with `--json` and gives its value; a failure throws. */
    async cli(...args) {
      const { exitCode, stdout, stderr } = await run([...args, '--json'])
      if (exitCode !== 0) throw new Error(`thorp ${args.join(' ')} exited with ${exitCode}: ${stderr}`)
      return JSON.parse(stdout)
    },

    /** A second person with a signed-in browser. */
    async addPerson(name, role = 'member') {
      const { url } = await api.people.invite({ name, role })
      const { token } = await api.auth.redeem({ code: url.split('#signin=')[1] })
      const { id } = (await api.people.list()).findLast((person) => person.name === name)
      return { id, token, api: apiWith(() => token) }
    },

    /** A checkout, by default with a bare repository beside it as its origin. */
    makeRepo({ name = `repo${++repos}`, remote = makeBareRemote(join(dir, `${name}.git`), env), ...options } = {}) {
      const path = join(dir, name)
      return { path, remote, git: makeRepo(path, env, { remote, ...options }) }
    },
  }
}
