import { type Problem, unlessDiskFull } from '../../protocol/problem.ts'
import { clip } from './display.ts'
import type { Product } from './provider.ts'

export type Failure =
  | 'cliSignedOut'
  | 'cliRefused'
  | 'conversationGone'
  | 'usageLimit'
  | 'noCredit'
  | 'modelOverloaded'
  | 'modelUnreachable'
  | 'modelUnknown'
  | 'toolsUnavailable'
  | 'noPlanMode'
  | 'turnFailed'

export function failureOfStatus(status: number): Failure {
  const known: Record<number, Failure> = {
    401: 'cliSignedOut',
    402: 'noCredit',
    404: 'modelUnknown',
    429: 'usageLimit',
  }
  return known[status] ?? (status >= 500 ? 'modelOverloaded' : 'turnFailed')
}

/** In the host's time zone, which is named. */
const localTime = (epochSeconds: number) =>
  `${new Date(epochSeconds * 1000).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' })} (${Intl.DateTimeFormat().resolvedOptions().timeZone})`

/** `resetsAt` is in epoch seconds, as both vendors give it. */
export function problemOf(
  { name, signInCommand }: Product,
  code: Failure,
  { detail = '', model = '', resetsAt = 0 } = {},
): Problem {
  const words = detail ? { detail: clip(detail) } : {}
  if (code === 'usageLimit' && resetsAt) {
    return { code: 'usageLimitUntil', params: { name, resetsAt: localTime(resetsAt) }, ...words }
  }
  if (code === 'cliSignedOut') return { code, params: { name, command: signInCommand }, ...words }
  if (code === 'modelUnknown') return { code, params: { name, model }, ...words }
  return unlessDiskFull({ code, params: { name }, ...words })
}
