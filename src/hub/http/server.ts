import { once } from 'node:events'
import { createServer, type Server as HttpServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { Duplex } from 'node:stream'
import sirv from 'sirv'
import { ProblemError, toProblem } from '../../protocol/problem.ts'
import type { Hub } from '../core/hub.ts'
import { createApiHandler } from './api-handler.ts'
import { refuse } from './errors.ts'
import { isOwnRequest, SECURITY_HEADERS } from './guard.ts'
import type { Sockets } from './upgrade.ts'

/** How a hub is reached from other machines. */
export interface Reach {
  /** An https origin. */
  publicUrl: string
  /** Absent when a proxy on this machine passes requests on to the loopback port. */
  listen?: { address: string; port: number; tls?: { cert: Buffer; key: Buffer } }
}

export interface ServerOptions {
  port: number
  /** Take a free port if that one is in use. */
  anyPort: boolean
  reach?: Reach
  webDir: string
  version: string
  onShutDown(): void
}

async function bind(server: HttpServer, address: string, port: number, anyPort = false): Promise<void> {
  await once(server.listen(port, address), 'listening').catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EADDRINUSE') throw new ProblemError('cannotListen', { address, port }, error.message)
    if (anyPort) return bind(server, address, 0)
    throw new ProblemError('portTaken', { port })
  })
}

async function close(server: HttpServer): Promise<void> {
  server.close()
  server.closeAllConnections()
  await once(server, 'close')
}

/** Serves the API, the sockets and the web app: on loopback, and beyond it if that was asked for. */
export async function listen(hub: Hub, { port, anyPort, reach, webDir, version, onShutDown }: ServerOptions) {
  const loopback = createServer()
  await bind(loopback, '127.0.0.1', port, anyPort)
  const url = `http://127.0.0.1:${(loopback.address() as AddressInfo).port}`
  const about = { url, publicUrl: reach?.publicUrl ?? url, version, shutDown: () => setTimeout(onShutDown) }
  const api = createApiHandler(hub, about)
  let sockets: Promise<Sockets> | undefined
  // `dev` looks files up when they are asked for, which keeps the start quick and follows an upgrade.
  const files = sirv(webDir, { dev: true, etag: true, single: true, ignores: false })
  const headers = Object.entries({
    ...SECURITY_HEADERS,
    ...(reach && { 'strict-transport-security': 'max-age=31536000' }),
  })

  async function onRequest(request: IncomingMessage, response: ServerResponse) {
    for (const [name, value] of headers) response.setHeader(name, value)
    if (!isOwnRequest(request, about.publicUrl)) return refuse(response, { code: 'foreignOrigin' })
    return request.url?.startsWith('/api/') ? api(request, response) : files(request, response)
  }

  /** The WebSocket library brings TLS and zlib with it, so it is loaded when the first socket comes. */
  async function onUpgrade(request: IncomingMessage, socket: Duplex, head: Buffer) {
    socket.on('error', () => socket.destroy())
    sockets ??= import('./upgrade.ts').then(({ createSockets }) => createSockets(hub, about))
    await sockets.then(
      ({ upgrade }) => upgrade(request, socket, head),
      (error: unknown) => socket.destroy() && hub.log(error),
    )
  }

  const serving = (server: HttpServer) =>
    server.on('upgrade', onUpgrade).on('request', (request, response) =>
      onRequest(request, response).catch((error: unknown) => {
        if (!(error instanceof ProblemError)) hub.log(error)
        if (response.headersSent) response.destroy()
        else refuse(response, toProblem(error))
      }),
    )

  const servers = [serving(loopback)]
  if (reach?.listen) {
    const { address, port, tls } = reach.listen
    const outer = serving(tls ? (await import('node:https')).createServer(tls) : createServer())
    await bind(outer, address, port).catch((error: unknown) => close(loopback).then(() => Promise.reject(error)))
    servers.push(outer)
  }

  return {
    ...about,
    async close() {
      await Promise.allSettled([sockets?.then(({ close }) => close()), ...servers.map(close)])
    },
  }
}
