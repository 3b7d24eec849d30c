import type { PullRequest } from '../../protocol/git.ts'
import { type Problem, ProblemError } from '../../protocol/problem.ts'
import type { PullSight } from '../../protocol/pulls.ts'
import { getRun, type RunRecord, selectRuns, updateRun } from '../runs/records.ts'
import { type Db, flag, type Tx } from '../store/store.ts'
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
  /** Stands for how far its runs have got, so that news of them is told from an echo. */
  progress: string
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

export const runsOfTask = (db: Db, taskId: string) => selectRuns(db, (query) => query.where('taskId', '=', taskId))

export const runsOfPull = async (db: Db, { taskId, url }: Pick<PullRecord, 'taskId' | 'url'>) =>
  (await runsOfTask(db, taskId)).filter(({ publication }) => publication?.pullRequest?.url === url)

export const hasPushed = ({ publication }: RunRecord): boolean => publication?.state === 'opened'

/** Records a pull request, and shows it on each of its runs. */
export async function savePull(tx: Tx, pull: PullRecord): Promise<PullRecord> {
  const row = { runId: pull.runId, open: flag(pull.open), data: JSON.stringify(pull) }
  await tx.db
    .insertInto('pulls')
    .values({ id: pull.id, ...row })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
    .execute()
  if (!pull.sight && !pull.problem) return pull
  const report = reportOf(pull)
  for (const run of await runsOfPull(tx.db, pull)) {
    if (JSON.stringify(run.pull) !== JSON.stringify(report)) await updateRun(tx, run.id, { pull: report })
  }
  return pull
}

/** The record of a run's pull request, made if need be and brought into line with its runs. */
export async function trackPull(tx: Tx, runId: string): Promise<PullRecord> {
  const run = await getRun(tx.db, runId)
  const { taskId, publication } = run
  if (!publication?.pullRequest) throw new ProblemError('runWithoutPull')
  const { number, url } = publication.pullRequest
  const id = `${taskId} ${url}`
  const runs = await runsOfPull(tx.db, { taskId, url })
  const progress = runs.map(({ step, publication }) => `${step} ${publication?.state}`).join()
  const known = await findPull(tx.db, id)
  if (known?.progress === progress) return known
  const { id: authorId, hostId, handle } = runs.findLast(hasPushed) ?? run
  const blank = { sight: null, problem: null, lookedAt: 0, handed: [], followUps: 0, toldSpent: false }
  const news = { runId: authorId, hostId, handle, progress, open: true, changedAt: tx.now }
  return savePull(tx, { id, taskId, number, url, ...blank, ...known, ...news })
}
