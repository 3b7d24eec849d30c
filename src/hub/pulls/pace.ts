import type { Problem } from '../../protocol/problem.ts'
import type { PullRecord } from '../records/pulls.ts'

const MINUTE = 60_000
export const QUICKEST_MS = 3000
const WHILE_PENDING_MS = 10_000
const AFTER_FAILURE_MS = 10_000
const SLOWEST_MS = 5 * MINUTE
const SLOWEST_CLEAN_UP_MS = 60 * MINUTE
/** A check that has been pending for this long probably waits for a person. */
const STUCK_MS = 60 * MINUTE

export const hasEnded = ({ snapshot }: Pick<PullRecord, 'snapshot'>): boolean =>
  snapshot !== null && snapshot.state !== 'open'

/** The delay before the next poll, which grows the longer nothing has changed. */
export function pauseAfter(
  pull: Pick<PullRecord, 'snapshot' | 'changedAt'>,
  problem: Problem | null,
  now: number,
): number {
  const quiet = now - pull.changedAt
  const within = (ms: number, least: number, most: number) => Math.min(Math.max(ms, least), most)
  if (hasEnded(pull)) return within(quiet, MINUTE, SLOWEST_CLEAN_UP_MS)
  if (problem)
    return Math.max(within(quiet / 2, AFTER_FAILURE_MS, SLOWEST_MS), Number(problem.params?.seconds) * 1000 || 0)
  const isPending = quiet < STUCK_MS && pull.snapshot?.checks.some(({ state }) => state === 'pending')
  return within(quiet / 10, QUICKEST_MS, isPending ? WHILE_PENDING_MS : SLOWEST_MS)
}
