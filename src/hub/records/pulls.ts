import type { PullRequest } from '../../protocol/git.ts'
import type { Problem } from '../../protocol/problem.ts'
import type { Handing, PullCheck, PullDetails, PullReport, PullReview, PullSnapshot } from '../../protocol/pulls.ts'
import { type Db, flag, type Tx } from '../store/store.ts'
import { type RunRecord, runsOfTask, updateRun } from './runs.ts'
import { getTask, updateTask } from './tasks.ts'

export interface PullRecord extends PullRequest {
  id: string
  taskId: string
  /** The last run to push to it. Its host asks the forge, and its agent gets what comes back. */
  runId: string
  hostId: string
  handle: string
  /** It is still followed, or has yet to be cleaned up after. */
  open: boolean
  snapshot: PullSnapshot | null
  /** A commit that was pushed to it, until the forge shows that. */
  pushed?: { commit: string; at: number }
  /** Why the last look failed. */
  problem: Problem | null
  /** When the last poll that found a change began. */
  lookedAt: number
  changedAt: number
  /** The ids of the checks and reviews that the agent has had. */
  sentIds: string[]
  /** How often it has woken the agent by itself. */
  followUps: number
  /** The thread has been told that the automatic follow-ups are used up. */
  toldSpent: boolean
}

/** The first release stored two fields under other names. */
export function parsePull(data: string): PullRecord {
  const { sight, handed, ...rest } = JSON.parse(data)
  return { snapshot: sight, sentIds: handed, ...rest }
}

export async function findPull(db: Db, id: string): Promise<PullRecord | undefined> {
  const row = await db.selectFrom('pulls').select('data').where('id', '=', id).executeTakeFirst()
  return row && parsePull(row.data)
}

export const openPulls = async (db: Db): Promise<PullRecord[]> =>
  (await db.selectFrom('pulls').select('data').where('open', '=', 1).execute()).map(({ data }) => parsePull(data))

export const runsOfPull = async (db: Db, { taskId, url }: Pick<PullRecord, 'taskId' | 'url'>) =>
  (await runsOfTask(db, taskId)).filter(({ publication }) => publication?.pullRequest?.url === url)

/** A run that steered another only shares that one's publication. */
export const hasPushed = ({ publication, steering }: RunRecord): boolean => publication?.state === 'opened' && !steering

/** Records a pull request, and shows it on its task and each of its runs. */
export async function savePull(tx: Tx, pull: PullRecord): Promise<PullRecord> {
  const row = { runId: pull.runId, open: flag(pull.open), data: JSON.stringify(pull) }
  await tx.db
    .insertInto('pulls')
    .values({ id: pull.id, ...row })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
    .execute()
  if (!pull.snapshot && !pull.problem) return pull
  const report = reportOf(pull)
  if ((await getTask(tx.db, pull.taskId)).change?.pullRequest?.url === pull.url)
    await updateTask(tx, pull.taskId, { pull: report })
  for (const run of await runsOfPull(tx.db, pull)) {
    if (JSON.stringify(run.pull) !== JSON.stringify(report)) await updateRun(tx, run.id, { pull: report })
  }
  return pull
}

export const withPush = <Pull extends Pick<PullRecord, 'snapshot' | 'pushed'>>(
  pull: Pull,
  commit: string,
  at: number,
) => (pull.snapshot?.state === 'open' && pull.snapshot.head !== commit ? { ...pull, pushed: { commit, at } } : pull)

export const pullId = (taskId: string, { url }: PullRequest): string => `${taskId} ${url}`

/** An approving review's text needs no work, but its line comments may. */
const asksForWork = ({ verdict, text, comments }: PullReview) =>
  comments.length > 0 || (verdict !== 'approved' && text !== '')

export type Items = Pick<PullDetails, 'checks' | 'reviews'>

function itemsOf({ snapshot, sentIds, pushed }: PullRecord): Items {
  const checks = (!pushed && snapshot?.checks) || []
  const handing = (id: string, asks: boolean): Handing =>
    sentIds.includes(id) ? 'handed' : asks && snapshot?.state === 'open' ? 'waiting' : null
  return {
    checks: checks.map((check) => ({ ...check, handing: handing(check.id, check.state === 'failed') })),
    reviews: snapshot?.reviews.map((review) => ({ ...review, handing: handing(review.id, asksForWork(review)) })) ?? [],
  }
}

/** Plain comments are mostly conversation, so one goes to the agent only when it is picked by its id. */
export const isFeedback = (item: PullCheck | PullReview): boolean => !('plain' in item && item.plain)

/** The failed checks and reviews that the agent has not had, among those that `picks` takes. */
export function waitingIn(pull: PullRecord, picks = isFeedback): Items {
  const { checks, reviews } = itemsOf(pull)
  const waits = (item: Items['checks' | 'reviews'][number]) => item.handing === 'waiting' && picks(item)
  return { checks: checks.filter(waits), reviews: reviews.filter(waits) }
}

export const idsOf = ({ checks, reviews }: Items): string[] => [...checks, ...reviews].map(({ id }) => id)

function reportOf(pull: PullRecord): PullReport {
  const { number, url, handle, snapshot, pushed, changedAt } = pull
  // What the forge says of an older commit no longer counts.
  const current = pushed ? null : snapshot
  const checks = { pending: 0, passed: 0, failed: 0, skipped: 0 }
  for (const { state } of current?.checks ?? []) checks[state]++
  const verdicts = new Map<string, PullReview['verdict']>()
  for (const { author, verdict } of snapshot?.reviews ?? []) {
    if (verdict !== 'comment' || !verdicts.has(author)) verdicts.set(author, verdict)
  }
  const reviews = { approved: 0, changes: 0, comment: 0 }
  for (const verdict of verdicts.values()) reviews[verdict]++
  return {
    number,
    url,
    state: snapshot?.state ?? 'unknown',
    head: pushed?.commit ?? snapshot?.head ?? null,
    justPushed: pushed && true,
    mergeability: current?.mergeability ?? 'unknown',
    conflicts: current?.conflicts,
    behind: current?.behind,
    queue: snapshot?.queue,
    autoMerge: snapshot?.autoMerge,
    checks,
    reviews,
    waiting: idsOf(waitingIn(pull)).length,
    handle,
    problem: pull.problem ?? snapshot?.gap ?? null,
    changedAt,
  }
}

export const detailsOf = (pull: PullRecord): PullDetails => ({ report: reportOf(pull), ...itemsOf(pull) })
