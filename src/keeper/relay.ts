import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { RelayedCall, RelayedReply } from '../protocol/keeper.ts'

/** Any local process can call, and only the host can tell a stranger, so what is held for it is bounded. */
const MAX_BODY_LENGTH = 1_000_000
const MAX_CONNECTIONS = 64

/** The session's loopback address. Each call is held, unread, until it is answered or its caller gives up. */
export async function openRelay(onCall: (call: RelayedCall) => void) {
  const held = new Map<number, { call: RelayedCall; response: ServerResponse }>()
  let lastId = 0

  const server = createServer((request, response) => {
    const id = ++lastId
    let body = ''
    response.on('close', () => held.delete(id))
    request.setEncoding('utf8').on('data', (piece: string) => {
      if (body.length <= MAX_BODY_LENGTH) body += piece
    })
    request.on('end', () => {
      if (body.length > MAX_BODY_LENGTH) return response.writeHead(413).end()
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
