import type { PullRequest } from '../../protocol/git.ts'
import type { Problem } from '../../protocol/problem.ts'
import type { PullSight } from '../../protocol/pulls.ts'
import type { Hub } from '../hub.ts'
import { getRun, type RunRecord, runsOfTask, updateRun } from '../runs/records.ts'
import { type Db, flag, type Tx } from '../store/store.ts'
import { getTask, updateTask } from '../tasks/records.ts'
import { QUICKEST_MS } from './pace.ts'
import { reportOf } from './report.ts'

export interface PullRecord extends PullRequest {
  id: string
  taskId: string
  /** The last run to push to it. Its host asks the forge, and its agent gets what comes back. */
  runId: string
  hostId: string
  handle: string
  /** It is still followed, or has yet to be cleaned up after. */
  open: boolean
  sight: PullSight | null
  /** Why the last look failed. */
  problem: Problem | null
  /** When the look began that brought the last news. */
  lookedAt: number
  changedAt: number
  /** The ids of the checks and reviews that the agent has had. */
  handed: string[]
  /** How often it has woken the agent by itself. */
  followUps: number
  /** The thread has heard that the follow-ups are used up. */
  toldSpent: boolean
}

export async function findPull(db: Db, id: string): Promise<PullRecord | undefined> {
  const row = await db.selectFrom('pulls').select('data').where('id', '=', id).executeTakeFirst()
  return row && JSON.parse(row.data)
}

export const openPulls = async (db: Db): Promise<PullRecord[]> =>
  (await db.selectFrom('pulls').select('data').where('open', '=', 1).execute()).map(({ data }) => JSON.parse(data))

export const runsOfPull = async (db: Db, { taskId, url }: Pick<PullRecord, 'taskId' | 'url'>) =>
  (await runsOfTask(db, taskId)).filter(({ publication }) => publication?.pullRequest?.url === url)

export const hasPushed = ({ publication }: RunRecord): boolean => publication?.state === 'opened'

/** Records a pull request, and shows it on its task and each of its runs. */
export async function savePull(tx: Tx, pull: PullRecord): Promise<PullRecord> {
  const row = { runId: pull.runId, open: flag(pull.open), data: JSON.stringify(pull) }
  await tx.db
    .insertInto('pulls')
    .values({ id: pull.id, ...row })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
    .execute()
  if (!pull.sight && !pull.problem) return pull
  const report = reportOf(pull)
  if ((await getTask(tx.db, pull.taskId)).change?.pullRequest?.url === pull.url)
    await updateTask(tx, pull.taskId, { pull: report })
  for (const run of await runsOfPull(tx.db, pull)) {
    if (JSON.stringify(run.pull) !== JSON.stringify(report)) await updateRun(tx, run.id, { pull: report })
  }
  return pull
}

export const pullId = (taskId: string, { url }: PullRequest): string => `${taskId} ${url}`

async function follow(hub: Hub, tx: Tx, record: Omit<PullRecord, 'open' | 'changedAt'>): Promise<PullRecord> {
  const pull = await savePull(tx, { ...record, open: true, changedAt: tx.now })
  tx.afterCommit(() => hub.followPull(pull, pull.sight || pull.problem ? QUICKEST_MS : 0))
  return pull
}

/** Follows a pull request that a run has opened or added to. */
export async function trackPull(hub: Hub, tx: Tx, runId: string, { number, url }: PullRequest): Promise<PullRecord> {
  const run = await getRun(tx.db, runId)
  const { taskId } = run
  const id = pullId(taskId, { number, url })
  const author = (await runsOfPull(tx.db, { taskId, url })).findLast(hasPushed) ?? run
  const blank = { sight: null, problem: null, lookedAt: 0, handed: [], followUps: 0, toldSpent: false }
  const known = { ...blank, ...(await findPull(tx.db, id)) }
  return follow(hub, tx, {
    ...known,
    id,
    taskId,
    number,
    url,
    runId: author.id,
    hostId: author.hostId,
    handle: author.handle,
  })
}

/** The end of a run can make a follow-up due, or let an ended pull request be cleaned up after. */
export async function lookAgain(hub: Hub, tx: Tx, taskId: string): Promise<void> {
  const pullRequest = (await getTask(tx.db, taskId)).change?.pullRequest
  const pull = pullRequest && (await findPull(tx.db, pullId(taskId, pullRequest)))
  if (pull) await follow(hub, tx, pull)
}
