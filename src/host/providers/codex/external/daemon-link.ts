import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { connect } from 'node:net'
import { join } from 'node:path'
import type { Env } from '../../../environment/child-env.ts'
import { realOf } from '../../../os/paths.ts'
import { parseObject } from '../../json.ts'
import type { Incoming } from '../client.ts'
import { type Connection, createConnection } from './connection.ts'
import { homeOf } from './rollouts.ts'

const HANDSHAKE_MS = 5000

export type Link = Connection & { close(): void }

/** Connects to Codex's shared daemon if one listens. `onClose` is called once, and only after that has succeeded. */
export async function linkDaemon(env: Env, onMessage: (message: Incoming) => void, onClose: () => void) {
  // A link to a socket with a short address.
  const path = realOf(join(homeOf(env), 'app-server-control/app-server-control.sock'))
  if (!existsSync(path)) return undefined
  const { WebSocket } = await import('ws')
  const options = { createConnection: () => connect(path), perMessageDeflate: false, handshakeTimeout: HANDSHAKE_MS }
  const socket = new WebSocket('ws://localhost', options)
  const link: Link = { ...createConnection((text) => socket.send(text)), close: () => socket.terminate() }
  // The close that follows an error is what counts.
  socket.on('error', () => {})
  socket.on('close', () => link.lost('Its daemon closed the connection.'))
  socket.on('message', (data) => {
    const incoming = link.client.receive(parseObject(String(data)))
    if (incoming) onMessage(incoming)
  })
  try {
    await once(socket, 'open')
    await link.greet()
  } catch {
    link.close()
    return undefined
  }
  socket.on('close', onClose)
  return link
}
