import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { execa } from 'execa'
import { WebSocket } from 'ws'
import { BUILT, startThorp } from './thorp.ts'

/** A network between a machine and its hub that a test can cut. Connections are then refused until it is mended. */
export async function startCable(url) {
  const sockets = new Set()
  let whole = true
  const server = createServer((near) => {
    if (!whole) return near.destroy()
    const far = connect(Number(new URL(url).port), '127.0.0.1')
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from)
      from
        .on('error', () => {})
        .on('close', () => sockets.delete(from) && to.destroy())
        .pipe(to)
    }
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  server.unref()
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    cut() {
      whole = false
      for (const socket of sockets) socket.destroy()
    },
    mend: () => (whole = true),
  }
}

/**
 * Invites a person, and starts a Thorp of theirs that has joined the hub, with its own home and models.
 * `api` is that person's on the hub, and `solo` that of their own workspace. It trusts the hub unless `trust` is null.
 */
export async function joinThorp(hub, name, { flags = [], trust = 'all', env = {}, before = (_machine) => {} } = {}) {
  const cable = await startCable(hub.url)
  const { url } = await hub.api.people.invite({ name })
  const machine = await startThorp({
    env,
    async before(machine) {
      await before(machine)
      const args = [BUILT, 'join', url.replace(hub.url, cable.url), '--name', `${name}-laptop`, ...flags]
      if (trust) args.push('--trust-hub', trust)
      await execa(process.execPath, args, { env: machine.env, extendEnv: false })
    },
  })
  const { token } = await machine.cli('token', 'create', 'tests')
  const { id } = (await hub.api.people.list()).findLast((person) => person.name === name)
  const hostId = (await hub.api.hosts.list()).find(({ ownerId }) => ownerId === id).id
  return Object.assign(machine, { id, hostId, token, cable, solo: machine.api, api: hub.apiWith(() => token) })
}

/** A live socket that keeps its frames. Resolves at the first. */
export async function listenLive(url, token, query = '') {
  const socket = new WebSocket(`${url}/api/live${query}`, { headers: { authorization: `Bearer ${token}` } })
  const frames = []
  const closed = new Promise((resolve) => socket.on('close', resolve))
  socket.on('message', (data) => frames.push(JSON.parse(data)))
  await once(socket, 'message')
  return { socket, frames, closed, changes: () => frames.flatMap(({ changes = [] }) => changes) }
}

/** The one-time code of a sign-in link or an invitation. */
export const codeOf = ({ url }) => ({ code: url.split('#signin=')[1] })

/** The code of the problem that a call is refused with, or `ok`. */
export const outcomeOf = (call) =>
  call.then(
    () => 'ok',
    (error) => error.problem?.code ?? Promise.reject(error),
  )
