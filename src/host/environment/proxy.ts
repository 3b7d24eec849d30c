import { ProblemError } from '../../protocol/problem.ts'
import type { Variables } from './variables.ts'

const LOOPBACK = '127.0.0.1'

const exemptsLoopback = (list: string) => list.trim() === '*' || list.split(/[\s,]+/).includes(LOOPBACK)

/**
 * Thorp's tools are on loopback, and their token must not pass through a proxy. This applies even if no proxy is set
 * here, since a CLI may get one from the system or from its organization's settings.
 */
export function directToLoopback({ NO_PROXY, no_proxy }: Variables): { NO_PROXY: string; no_proxy: string } {
  const add = (list = '') => (exemptsLoopback(list) ? list : [list, LOOPBACK].filter(Boolean).join(','))
  return { NO_PROXY: add(NO_PROXY || no_proxy), no_proxy: add(no_proxy || NO_PROXY) }
}

/** Refuses to start a CLI if the file at `path`, which outranks Thorp, has a `list` that sends loopback to a proxy. */
export function requireDirectLoopback(env: Variables, list: string | undefined, path: string): void {
  const hasProxy = Object.entries(env).some(([name, value]) => value && /^(https?|all)_proxy$/i.test(name))
  if (hasProxy && list !== undefined && !exemptsLoopback(list)) throw new ProblemError('loopbackProxied', { path })
}
