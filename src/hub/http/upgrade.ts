import type { IncomingMessage } from 'node:http'
import type { Duplex } from 'node:stream'
import { type WebSocket, WebSocketServer } from 'ws'
import { MARK } from '../../protocol/client.ts'
import { LIVE_PATH } from '../../protocol/live.ts'
import { ProblemError, toProblem } from '../../protocol/problem.ts'
import { TERMINAL_PATH } from '../../protocol/terminal.ts'
import { LINK_PATH } from '../../protocol/wire.ts'
import { may } from '../access.ts'
import { viewableBuddy } from '../actions/sessions.ts'
import type { Hub } from '../core/hub.ts'
import { refuseAgents } from '../people/not-an-agent.ts'
import type { Server } from '../routers/api.ts'
import { admit } from './admit.ts'
import { statusOf } from './errors.ts'
import { isOwnRequest, loopbackPortOf } from './guard.ts'
import { createLinks } from './link-socket.ts'
import { serveLive } from './live-socket.ts'

/** A host's messages hold diffs and pages of history. */
const LINK_MESSAGE_BYTES = 64_000_000

export function createSockets(hub: Hub, { publicUrl, version }: Server) {
  const clients = new WebSocketServer({ noServer: true, maxPayload: 1024, handleProtocols: () => 'thorp' })
  const hosts = new WebSocketServer({ noServer: true, maxPayload: LINK_MESSAGE_BYTES })
  const serveLink = createLinks(hub, version)

  /** The handler for a socket, once its request has passed every check. */
  async function route(request: IncomingMessage, raw: Duplex): Promise<[WebSocketServer, (socket: WebSocket) => void]> {
    if (!isOwnRequest(request, publicUrl)) throw new ProblemError('foreignOrigin')
    const me = await admit(hub, request, raw, true)
    if (me.type === 'person' || me.type === 'host') hub.rates.count('sockets', me.id)
    const { pathname, searchParams: query } = new URL(request.url ?? '', 'http://localhost')
    if (pathname === LINK_PATH && me.type === 'host') return [hosts, (socket) => serveLink(socket, me.id)]
    if (me.type !== 'person' || pathname === LINK_PATH) throw new ProblemError('signedOut')
    if (pathname === LIVE_PATH) return [clients, (socket) => serveLive(hub, socket, me, query)]
    if (!pathname.startsWith(`${TERMINAL_PATH}/`)) throw new ProblemError('noSuchCall')

    const { id, hostId, ownerId } = await viewableBuddy(hub.store.db, me, pathname.slice(TERMINAL_PATH.length + 1))
    // Typing into its own terminal would let an agent answer its own dialog.
    await refuseAgents({ hub, port: loopbackPortOf(request) }, id)
    const host = hub.hosts.commands(hostId)
    const types = may(me, { to: 'control', ownerId })
    return [clients, (socket) => hub.terminals.serve(socket, host, { sessionId: id, types }, query)]
  }

  return {
    upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
      route(request, socket).then(
        ([server, serve]) => server.handleUpgrade(request, socket, head, serve),
        (error: unknown) =>
          socket.end(`HTTP/1.1 ${statusOf(toProblem(error).code)} Refused\r\n${MARK}: 1\r\nconnection: close\r\n\r\n`),
      )
    },
    close() {
      for (const socket of [...clients.clients, ...hosts.clients]) socket.terminate()
    },
  }
}

export type Sockets = ReturnType<typeof createSockets>
