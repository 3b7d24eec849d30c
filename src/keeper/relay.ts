import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { RelayedCall, RelayedReply } from '../protocol/keeper.ts'

/** Any local process can call, and only the host can authenticate it, so what is buffered for the host is limited. */
const MAX_BODY_LENGTH = 1_000_000
const MAX_CONNECTIONS = 64

interface Options {
  /** Turns a call away before any of it is held. */
  admits?(request: IncomingMessage): boolean
  maxBodyLength?: number
  /** A call has been answered, or its caller has given up. */
  onEnd?(id: number, answered: boolean): void
}

export type Relay = Awaited<ReturnType<typeof openRelay>>

/** The session's loopback address. Each call is held, unread, until it is answered or its caller gives up. */
export async function openRelay(onCall: (call: RelayedCall) => void, options: Options = {}) {
  const { admits, maxBodyLength = MAX_BODY_LENGTH, onEnd } = options
  const held = new Map<number, { call: RelayedCall; response: ServerResponse }>()
  let lastId = 0

  const server = createServer((request, response) => {
    if (admits?.(request) === false) return void response.writeHead(401, { connection: 'close' }).end()
    const id = ++lastId
    let body = ''
    response.on('close', () => {
      held.delete(id)
      onEnd?.(id, response.writableFinished)
    })
    request.setEncoding('utf8').on('data', (piece: string) => {
      if (body.length <= maxBodyLength) body += piece
    })
    request.on('end', () => {
      if (body.length > maxBodyLength) return response.writeHead(413).end()
      const headers = Object.fromEntries(Object.entries(request.headers).map(([name, value]) => [name, String(value)]))
      const call = { type: 'call', id, method: request.method ?? '', path: request.url ?? '', headers, body } as const
      held.set(id, { call, response })
      onCall(call)
    })
  })
  server.maxConnections = MAX_CONNECTIONS
  // A timeout here could close a connection just as the CLI reuses it.
  server.keepAliveTimeout = 0
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    port: (server.address() as AddressInfo).port,
    held: () => [...held.values()].map(({ call }) => call),
    reply({ id, status, headers, body }: RelayedReply) {
      held.get(id)?.response.writeHead(status, headers).end(body)
      held.delete(id)
    },
  }
}
