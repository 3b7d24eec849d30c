import { type CodeWith, ProblemError, toProblem } from '../../protocol/problem.ts'
import { oneLine } from '../../protocol/text.ts'
import type { Credential } from '../git/address.ts'
import type { Memory } from './memory.ts'
import type { proxyOf } from './proxy.ts'

export interface Reply {
  status: number
  headers: Headers
  /** Null when the body is not JSON. */
  json: unknown
  /** The body, or the end of one that is a download. */
  text: string
}

export interface Limits {
  signal: AbortSignal
  timeoutMs: number
  proxy?: ReturnType<typeof proxyOf>
}

/** A signed-in call: by default a GET, or with `body` a POST. A path is below the repository, unless it starts with `/`. */
type Call = (path: string, body?: object, method?: string) => Promise<unknown>

export interface Api extends Call, Pick<Memory, 'once'> {
  /** The end of a text of any length, wherever the forge has stored it. */
  download(path: string): Promise<string>
}

const MAX_REDIRECTS = 3
const NOT_MODIFIED = 304
/** A forge answers a merge only when git has made it, so a write or a download gets this many times as long as a read. */
const WRITE_PATIENCE = 6

const DOWNLOAD_KEPT_BYTES = 1_000_000

async function endOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = []
  let bytes = 0
  for await (const chunk of body ?? []) {
    chunks.push(chunk)
    bytes += chunk.length
    while (bytes - (chunks[0]?.length ?? 0) > DOWNLOAD_KEPT_BYTES) bytes -= chunks.shift()?.length ?? 0
  }
  return Buffer.concat(chunks).toString()
}

export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return null
  }
}

/**
 * Follows a redirect, as a renamed repository gives, within the same origin. A download may also lie in a store
 * elsewhere, and is fetched from there without the headers, since they hold the sign-in.
 */
export async function request(
  url: string,
  { download, ...init }: RequestInit & { download?: boolean },
  { signal, timeoutMs, proxy }: Limits,
): Promise<Reply> {
  let target = new URL(url)
  const limit = new AbortController()
  const abort = () => limit.abort()
  const timer = setTimeout(abort, timeoutMs)
  signal.addEventListener('abort', abort)
  try {
    signal.throwIfAborted()
    for (let hop = 0; ; hop++) {
      const response = await fetch(target, {
        ...init,
        ...(await proxy?.()),
        redirect: 'manual',
        signal: limit.signal,
      })
      const text = await (download ? endOf(response) : response.text())
      const { status, headers } = response
      const next =
        status >= 300 && status < 400 && status !== NOT_MODIFIED && new URL(headers.get('location') ?? '', target)
      const isAway = next && next.origin !== target.origin
      const mayLeave = download && next && ['https:', target.protocol].includes(next.protocol)
      if (!next || (isAway && !mayLeave) || hop === MAX_REDIRECTS) return { status, headers, json: jsonIn(text), text }
      if (isAway) init.headers = {}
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
  /** The repository's path below `url`. */
  repository: string
  memory: Memory
  /** Nobody waits for these calls, so they give way when the rate limit is near. */
  polling: boolean
  /** For problems. */
  names: { host: string; repository: string }
  credentials(): AsyncIterable<Credential>
  headers(credential: Credential): Record<string, string>
  signedOut: CodeWith<'host' | 'repository'>
}

/** Tries the person's sign-ins in order until the forge accepts one. A GET asks only for what has changed. */
export function createApi(options: ApiOptions): Api {
  const { names, memory, repository } = options
  const limited = () => new ProblemError('forgeRateLimited', { ...names, seconds: memory.restSeconds() })
  let accepted: Credential | undefined

  /** Finding a sign-in runs programs, so the one that worked goes first. */
  async function* credentials() {
    const first = accepted
    if (first) yield first
    for await (const other of options.credentials()) if (other.password !== first?.password) yield other
  }

  async function call(path: string, body: object | undefined, method: string, download = false) {
    if (options.polling && memory.restSeconds() > 0) throw limited()
    const url = path.startsWith('/') ? options.url + path : [options.url, repository, path].filter(Boolean).join('/')
    const isRead = method === 'GET' && !download
    const known = isRead ? memory.recall(url) : undefined
    const limits = isRead ? options : { ...options, timeoutMs: options.timeoutMs * WRITE_PATIENCE }
    let refusal = new ProblemError(options.signedOut, names)
    for await (const credential of credentials()) {
      const headers = {
        ...options.headers(credential),
        ...(known && { 'if-none-match': known.etag }),
        'content-type': 'application/json',
        'user-agent': 'Thorp',
      }
      const reply = await request(url, { method, headers, body: body && JSON.stringify(body), download }, limits)
      const { status } = reply
      const unchanged = status === NOT_MODIFIED ? known : undefined
      if (status < 300 || unchanged) {
        accepted ??= credential
        const { etag, json } = unchanged ?? { etag: reply.headers.get('etag'), json: reply.json }
        memory.heed(reply, false)
        if (isRead) memory.keep(url, etag, json)
        return download ? reply.text : json
      }
      const detail = oneLine(messageOf(reply).replaceAll(credential.password, '…'), 500)
      if (status === 429 || (status === 403 && /rate limit/i.test(detail))) {
        memory.heed(reply, true)
        throw limited()
      }
      // A repository that a sign-in may not see is reported as missing.
      if (status === 403 || status === 404) refusal = new ProblemError('forgeDenied', { ...names, status }, detail)
      else if (status !== 401) throw new ProblemError('forgeRefused', { ...names, status }, detail)
    }
    throw refusal
  }

  const json: Call = (path, body, method = body ? 'POST' : 'GET') => call(path, body, method)
  return Object.assign(json, {
    download: async (path: string) => String(await call(path, undefined, 'GET', true)),
    once: <Value>(key: string, read: () => Promise<Value | undefined>) => memory.once(`${repository} ${key}`, read),
  })
}

/** Undefined for what is missing, or hidden from the sign-in. */
export const unlessDenied = <Value>(call: Promise<Value>): Promise<Value | undefined> =>
  call.catch((error) => (toProblem(error).code === 'forgeDenied' ? undefined : Promise.reject(error)))

export function messageOf({ json }: Reply): string {
  const { message, error, errors } = (json ?? {}) as { message?: unknown; error?: unknown; errors?: unknown }
  const causes = Array.isArray(errors) ? errors.map((error) => error?.message ?? JSON.stringify(error)) : []
  // GitLab's message may be a list, or lists by field.
  const said = message && typeof message === 'object' ? Object.values(message).flat() : [message ?? error]
  return [...said, ...causes].filter((part) => typeof part === 'string').join(': ')
}
