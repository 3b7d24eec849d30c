import type { IncomingMessage, ServerResponse } from 'node:http'
import { OpenAPIHandler } from '@orpc/openapi/node'
import { MARK } from '../../protocol/client.ts'
import { limits } from '../../protocol/limits.ts'
import type { Problem } from '../../protocol/problem.ts'
import type { Hub } from '../core/hub.ts'
import type { Context, Server } from '../routers/api.ts'
import { router } from '../routers/index.ts'
import { admit } from './admit.ts'
import { jsonOf } from './body.ts'
import { errorBody, refuse, toApiError } from './errors.ts'
import { loopbackPortOf, tokenOf } from './guard.ts'
import { isFileRequest, serveFile } from './transfer.ts'

const SIGN_IN_PATHS = ['/api/auth/redeem', '/api/auth/join']

const staysOpen = (request: IncomingMessage) => request.url === '/api/runs/wait' || isFileRequest(request)

export function createApiHandler(hub: Hub, server: Server) {
  const handler = new OpenAPIHandler<Context>(router, {
    customErrorResponseBodyEncoder: (error) => errorBody(error.data as Problem),
    interceptors: [
      ({ next }) =>
        next().catch((error: unknown) => {
          const refusal = toApiError(error)
          if (refusal.status === 500) hub.log(error)
          throw refusal
        }),
    ],
  })

  return async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    response.setHeader('cache-control', 'no-store')
    response.setHeader(MARK, '1')
    const principal = await (staysOpen(request)
      ? admit(hub, request, response, false)
      : hub.signIn.principalOf(tokenOf(request)))
    // Refused before its body is read.
    if (principal.type !== 'person' && !SIGN_IN_PATHS.includes(request.url ?? ''))
      return refuse(response, (principal.type === 'anonymous' && principal.refusal) || { code: 'signedOut' })
    if (principal.type === 'person' && isFileRequest(request)) return serveFile(hub, principal, request, response)
    const body = await jsonOf(request, principal.type === 'person' ? limits.bodyBytes : limits.signInBodyBytes)
    const { matched } = await handler.handle(Object.assign(request, { body }), response, {
      prefix: '/api',
      context: { hub, server, principal, port: loopbackPortOf(request) },
    })
    if (!matched) refuse(response, { code: 'noSuchCall' })
  }
}
