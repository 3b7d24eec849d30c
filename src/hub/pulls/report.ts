import type { Handing, PullCheck, PullDetails, PullReport, PullReview } from '../../protocol/pulls.ts'
import type { PullRecord } from './records.ts'

/** The words of an approval ask for nothing, but its line comments may. */
const asksForWork = ({ verdict, text, comments }: PullReview) =>
  comments.length > 0 || (verdict !== 'approved' && text !== '')

export type Items = Pick<PullDetails, 'checks' | 'reviews'>

function itemsOf({ sight, handed }: PullRecord): Items {
  const handing = (id: string, asks: boolean): Handing =>
    handed.includes(id) ? 'handed' : asks && sight?.state === 'open' ? 'waiting' : null
  return {
    checks: sight?.checks.map((check) => ({ ...check, handing: handing(check.id, check.state === 'failed') })) ?? [],
    reviews: sight?.reviews.map((review) => ({ ...review, handing: handing(review.id, asksForWork(review)) })) ?? [],
  }
}

/** The failed checks and reviews that the agent has not had, among those that `picks` takes. */
export function waitingIn(pull: PullRecord, picks = (_item: PullCheck | PullReview) => true): Items {
  const { checks, reviews } = itemsOf(pull)
  const waits = (item: Items['checks' | 'reviews'][number]) => item.handing === 'waiting' && picks(item)
  return { checks: checks.filter(waits), reviews: reviews.filter(waits) }
}

export const idsOf = ({ checks, reviews }: Items): string[] => [...checks, ...reviews].map(({ id }) => id)

export function reportOf(pull: PullRecord): PullReport {
  const { number, url, handle, sight, changedAt } = pull
  const checks = { pending: 0, passed: 0, failed: 0, skipped: 0 }
  for (const { state } of sight?.checks ?? []) checks[state]++
  const verdicts = new Map<string, PullReview['verdict']>()
  for (const { author, verdict } of sight?.reviews ?? []) {
    if (verdict !== 'comment' || !verdicts.has(author)) verdicts.set(author, verdict)
  }
  const reviews = { approved: 0, changes: 0, comment: 0 }
  for (const verdict of verdicts.values()) reviews[verdict]++
  return {
    number,
    url,
    state: sight?.state ?? 'unknown',
    head: sight?.head ?? null,
    mergeability: sight?.mergeability ?? 'unknown',
    checks,
    reviews,
    waiting: idsOf(waitingIn(pull)).length,
    handle,
    problem: pull.problem ?? sight?.gap ?? null,
    changedAt,
  }
}

export const detailsOf = (pull: PullRecord): PullDetails => ({ report: reportOf(pull), ...itemsOf(pull) })
