import { type ProblemCode, ProblemError } from '../../protocol/problem.ts'
import { oneLine } from '../../protocol/text.ts'
import type { Credential } from '../git/address.ts'

export interface Reply {
  status: number
  headers: Headers
  /** Null when the body is not JSON. */
  json: unknown
}

export interface Limits {
  signal: AbortSignal
  timeoutMs: number
}

/** A signed-in call: by default a GET, or with `body` a POST. */
export type Api = (path: string, body?: object, method?: string) => Promise<unknown>

const MAX_REDIRECTS = 3

/** Follows a redirect, as a renamed repository gives, only within the same origin. */
export async function request(url: string, init: RequestInit, { signal, timeoutMs }: Limits): Promise<Reply> {
  let target = new URL(url)
  const limit = new AbortController()
  const abort = () => limit.abort()
  const timer = setTimeout(abort, timeoutMs)
  signal.addEventListener('abort', abort)
  try {
    for (let hop = 0; ; hop++) {
      const response = await fetch(target, { ...init, redirect: 'manual', signal: limit.signal })
      const json = await response.json().catch((error) => {
        if (error.name === 'SyntaxError') return null
        throw error
      })
      const { status, headers } = response
      const next = status >= 300 && status < 400 && new URL(headers.get('location') ?? '', target)
      if (!next || next.origin !== target.origin || hop === MAX_REDIRECTS) return { status, headers, json }
      target = next
    }
  } catch (error) {
    // Only the code is passed on: a message about a bad header would quote the token.
    throw new ProblemError(
      'forgeUnreachable',
      { host: target.host },
      (error as { cause?: { code?: string } }).cause?.code,
    )
  } finally {
    clearTimeout(timer)
    signal.removeEventListener('abort', abort)
  }
}

interface ApiOptions extends Limits {
  url: string
  /** For problems. */
  names: { host: string; repository: string }
  credentials(): AsyncIterable<Credential>
  headers(credential: Credential): Record<string, string>
  signedOut: ProblemCode
}

/** Tries the person's sign-ins in order until the forge accepts one. */
export function createApi(options: ApiOptions): Api {
  const { url, names } = options
  return async (path, body, method = body ? 'POST' : 'GET') => {
    let refusal = new ProblemError(options.signedOut, names)
    for await (const credential of options.credentials()) {
      const headers = { ...options.headers(credential), 'content-type': 'application/json', 'user-agent': 'Thorp' }
      const init = { method, headers, body: body && JSON.stringify(body) }
      const reply = await request(`${url}/${path}`, init, options)
      const { status } = reply
      if (status < 300) return reply.json
      const detail = oneLine(messageOf(reply).replaceAll(credential.password, '…'), 500)
      if (status === 429 || (status === 403 && /rate limit/i.test(detail)))
        throw new ProblemError('forgeRateLimited', names)
      // A repository that a sign-in may not see is reported as missing.
      if (status === 403 || status === 404) refusal = new ProblemError('forgeDenied', { ...names, status }, detail)
      else if (status !== 401) throw new ProblemError('forgeRefused', { ...names, status }, detail)
    }
    throw refusal
  }
}

export function messageOf({ json }: Reply): string {
  const { message, errors } = (json ?? {}) as { message?: unknown; errors?: unknown }
  const causes = Array.isArray(errors) ? errors.map((error) => error?.message ?? JSON.stringify(error)) : []
  return [message, ...causes].filter((part) => typeof part === 'string').join(': ')
}
