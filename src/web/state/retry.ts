import type { Problem } from '../../protocol/problem.ts'

export const RETRY_MS = 3000

/** Calls `retry` in a while if `problem` is that Thorp is out of reach, and then returns the way to cancel that. */
export function retryLater(problem: Problem | null | undefined, retry: () => void) {
  if (problem?.code !== 'unreachable') return undefined
  const timer = setTimeout(retry, RETRY_MS)
  return () => clearTimeout(timer)
}
