import { createORPCClient } from '@orpc/client'
import type { ContractRouterClient } from '@orpc/contract'
import type { contract } from './contract.ts'
import { errorOf, type Problem } from './problem.ts'

export type Api = ContractRouterClient<typeof contract>

/** Sends one JSON POST. The browser and the CLI each bring their own. */
type Transport = (path: string, body: string) => Promise<{ ok: boolean; body: string }>

/** The value of an API response. A refusal throws its problem. */
export function resultOf(response: { ok: boolean; body: string }): unknown {
  const value: unknown = JSON.parse(response.body)
  if (response.ok) return value
  throw errorOf((value as { problem: Problem }).problem)
}

/** The typed API client. A refused call throws a `ProblemError`. */
export const createApi = (post: Transport): Api =>
  createORPCClient({
    async call(path, input) {
      return resultOf(await post(`/api/${path.join('/')}`, JSON.stringify(input ?? {})))
    },
  })

/** A header on each of the API's responses. Proxies replace `server`, so it has a name of its own. */
export const MARK = 'thorp-api'
