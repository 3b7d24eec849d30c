import { createORPCClient } from '@orpc/client'
import type { ContractRouterClient } from '@orpc/contract'
import type { contract } from './contract.ts'
import { type Problem, ProblemError } from './problem.ts'

export type Api = ContractRouterClient<typeof contract>

/** Sends one JSON POST. The browser and the CLI each bring their own. */
export type Transport = (path: string, body: string) => Promise<{ ok: boolean; body: string }>

/** The typed API client. A refused call throws a `ProblemError`. */
export const createApi = (post: Transport): Api =>
  createORPCClient({
    async call(path, input) {
      const response = await post(`/api/${path.join('/')}`, JSON.stringify(input ?? {}))
      const value: unknown = JSON.parse(response.body)
      if (response.ok) return value
      const { code, params, detail } = (value as { problem: Problem }).problem
      throw new ProblemError(code, params, detail)
    },
  })
