import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import sirv from 'sirv'
import { ProblemError, toProblem } from '../../protocol/problem.ts'
import type { Hub } from '../hub.ts'
import { createApiHandler } from './api-handler.ts'
import { refuse } from './errors.ts'
import { isOwnRequest, SECURITY_HEADERS } from './guard.ts'
import { createSockets } from './upgrade.ts'

interface Options {
  port: number
  webDir: string
  version: string
  onShutDown(): void
}

/** Serves the API, the live socket and the web app, on loopback. */
export async function listen(hub: Hub, { port, webDir, version, onShutDown }: Options) {
  const http = createServer()
  await once(http.listen(port, '127.0.0.1'), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE' ? new ProblemError('portTaken', { port }) : error
  })
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}`
  const api = createApiHandler(hub, { url, version, shutDown: () => setTimeout(onShutDown) })
  const sockets = createSockets(hub)
  // `dev` looks files up when they are asked for, which keeps the start quick and follows an upgrade.
  const files = sirv(webDir, { dev: true, etag: true, single: true, ignores: false })

  async function onRequest(request: IncomingMessage, response: ServerResponse) {
    for (const [name, value] of Object.entries(SECURITY_HEADERS)) response.setHeader(name, value)
    if (!isOwnRequest(request)) return refuse(response, { code: 'foreignOrigin' })
    return request.url?.startsWith('/api/') ? api(request, response) : files(request, response)
  }

  http.on('request', (request, response) =>
    onRequest(request, response).catch((error: unknown) => {
      if (!(error instanceof ProblemError)) hub.log(error)
      if (response.headersSent) response.destroy()
      else refuse(response, toProblem(error))
    }),
  )
  http.on('upgrade', sockets.upgrade)

  return {
    url,
    async close() {
      sockets.close()
      http.close()
      http.closeAllConnections()
      await once(http, 'close')
    },
  }
}
