import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { realpathSync } from 'node:fs'
import { connect } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { WebSocket } from 'ws'
import type { ChildSpec } from '../../protocol/keeper.ts'
import { type Keeper, observe } from '../child.ts'

const RETRY_MS = 10
const START_LIMIT_MS = 60_000

async function dial(path: string): Promise<WebSocket> {
  // The path may be a link, and too long for a socket's address.
  const real = realpathSync(path)
  const socket = new WebSocket('ws://localhost', { createConnection: () => connect(real), perMessageDeflate: false })
  await once(socket, 'open')
  return socket
}

/** Starts a server and journals its messages. The connection is the keeper's, so it outlasts any host. */
export async function startServer(spec: ChildSpec & { socket: string }, record: Keeper['record']) {
  const { command, args, cwd, env } = spec
  const server = observe(spawn(command, args, { cwd, env, detached: true, stdio: ['ignore', 'ignore', 'pipe'] }))
  const began = performance.now()
  let ended = false
  let socket: WebSocket | undefined
  void server.exited.then(() => (ended = true))
  while (!socket && !ended && performance.now() - began < START_LIMIT_MS) {
    socket = await dial(spec.socket).catch(() => sleep(RETRY_MS, undefined))
  }
  socket?.on('message', (message) => record({ type: 'line', line: String(message) })).on('error', () => {})
  // Without the connection, nothing more would be known of the session.
  const cutOff = new Promise((resolve) => (socket ? socket.on('close', resolve) : resolve(null)))
  return {
    ...server,
    exited: Promise.race([server.exited, cutOff.then(() => sleep(1000, 'its server did not answer'))]),
    listens: socket !== undefined,
    send: (line: string) => socket?.send(line),
  }
}
