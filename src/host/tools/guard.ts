import { hash, timingSafeEqual } from 'node:crypto'
import type { RelayedCall } from '../../protocol/keeper.ts'

const same = (a: string, b: string) => timingSafeEqual(hash('sha256', a, 'buffer'), hash('sha256', b, 'buffer'))

/** The HTTP status with which to refuse a call to a session's tools, or undefined if it may pass. */
export function refusalOf(
  { method, path, headers }: RelayedCall,
  expected: { host: string; path: string; token: string },
): number | undefined {
  // A CLI sends no Origin header, so a request that has one comes from a web page.
  if (headers.host !== expected.host || headers.origin !== undefined) return 403
  if (!same(headers.authorization ?? '', `Bearer ${expected.token}`)) return 401
  if (path !== expected.path) return 404
  // The relay carries whole replies, so there is no event stream to GET.
  return method === 'POST' ? undefined : 405
}
