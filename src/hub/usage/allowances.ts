import type { Allowance } from '../../protocol/allowance.ts'
import { newestRuns } from '../records/runs.ts'
import type { Db } from '../store/store.ts'

const RUNS_READ = 500

/** The last report on each of a person's subscriptions, without the windows that have been reset since. */
export async function allowancesOf(db: Db, ownerId: string, now: number): Promise<Allowance[]> {
  const runs = await newestRuns(db, RUNS_READ, (query) => query.where('ownerId', '=', ownerId))
  const reports = runs
    .flatMap(({ hostId, provider, allowance }) => (allowance ? [{ hostId, provider, ...allowance }] : []))
    .sort((a, b) => a.at - b.at)
  return [...new Map(reports.map((report) => [`${report.hostId} ${report.provider}`, report])).values()]
    .map((report) => ({ ...report, windows: report.windows.filter(({ resetsAt }) => !resetsAt || resetsAt > now) }))
    .filter(({ windows }) => windows.length > 0)
}
