import type { IncomingMessage } from 'node:http'
import type { Duplex } from 'node:stream'
import { type WebSocket, WebSocketServer } from 'ws'
import { LIVE_PATH } from '../../protocol/live.ts'
import { ProblemError, toProblem } from '../../protocol/problem.ts'
import { TERMINAL_PATH } from '../../protocol/terminal.ts'
import type { Hub } from '../hub.ts'
import { refuseAgents } from '../people/not-an-agent.ts'
import { buddyFor } from '../village/actions.ts'
import { statusOf } from './errors.ts'
import { isOwnRequest, tokenOf } from './guard.ts'
import { serveLive } from './live-socket.ts'

/** What is to serve a socket, once the request for it has passed every check. */
async function route(hub: Hub, request: IncomingMessage): Promise<(socket: WebSocket) => void> {
  if (!isOwnRequest(request)) throw new ProblemError('foreignOrigin')
  const me = await hub.signIn.principalOf(tokenOf(request))
  if (me.type !== 'person') throw new ProblemError('signedOut')
  const { pathname, searchParams: query } = new URL(request.url ?? '', 'http://localhost')
  if (pathname === LIVE_PATH) return (socket) => serveLive(hub, socket, me, query)
  if (!pathname.startsWith(`${TERMINAL_PATH}/`)) throw new ProblemError('noSuchCall')

  const { id, hostId } = await buddyFor(hub.store.db, me, pathname.slice(TERMINAL_PATH.length + 1))
  // Typing into its own terminal would let an agent answer its own dialog.
  await refuseAgents({ hub, port: request.socket.remotePort ?? 0 }, id)
  const host = hub.hosts.commands(hostId)
  return (socket) => hub.terminals.serve(socket, host, id, query)
}

export function createSockets(hub: Hub) {
  const server = new WebSocketServer({ noServer: true, maxPayload: 1024, handleProtocols: () => 'thorp' })
  return {
    upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
      socket.on('error', () => socket.destroy())
      route(hub, request).then(
        (serve) => server.handleUpgrade(request, socket, head, serve),
        (error: unknown) =>
          socket.end(`HTTP/1.1 ${statusOf(toProblem(error).code)} Refused\r\nconnection: close\r\n\r\n`),
      )
    },
    close() {
      for (const client of server.clients) client.terminate()
    },
  }
}
