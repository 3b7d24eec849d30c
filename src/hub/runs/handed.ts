import type { Handed } from '../../protocol/git.ts'
import type { Problem } from '../../protocol/problem.ts'
import type { Db } from '../store/store.ts'
import { type RunRecord, selectRuns } from './records.ts'

/** Where a run finds its task's work, if the last of it was done on another machine. */
export async function handedTo(db: Db, run: RunRecord): Promise<{ handed?: Handed; warning?: Problem }> {
  const earlier = await selectRuns(db, (query) => query.where('taskId', '=', run.taskId).where('seq', '<', run.seq))
  const { hostId, publication, base } =
    earlier.findLast(({ publication }) => publication?.commit && publication.state !== 'none') ?? {}
  if (!publication?.branch || !base || hostId === run.hostId) return {}
  if (publication.state !== 'pushed' && publication.state !== 'opened') return { warning: { code: 'handedUnpushed' } }
  return { handed: { branch: publication.branch, baseBranch: base.branch, pullRequest: publication.pullRequest } }
}
