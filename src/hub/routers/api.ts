import { implement } from '@orpc/server'
import { contract } from '../../protocol/contract.ts'
import { authorize, type PersonPrincipal, type Principal } from '../access.ts'
import type { Hub } from '../core/hub.ts'

/** The process that serves the API. */
export interface Server {
  /** On loopback. */
  url: string
  /** Where people reach it, which may be the same. */
  publicUrl: string
  version: string
  /** Ends the process once the current call is answered. */
  shutDown(): void
}

export interface Context {
  hub: Hub
  server: Server
  principal: Principal
  /** The caller's end of the connection if that is on this machine, else 0. */
  port: number
}

/**
 * Only the compiler checks responses against their schemas. Parsing each would cost time, and one bad record would fail
 * a whole list.
 */
export const publicApi = implement(contract, { initialOutputValidationIndex: Number.NaN }).$context<Context>()

/** Calls made with this need a signed-in person, who is `me`. */
export const api = publicApi.use(({ context, next }) => {
  authorize(context.principal, { to: 'use' })
  return next({ context: { me: context.principal as PersonPrincipal } })
})
