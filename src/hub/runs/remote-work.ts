import type { RemoteWork } from '../../protocol/git.ts'
import type { Problem } from '../../protocol/problem.ts'
import { hasUnpushed } from '../../protocol/task.ts'
import type { RunRecord } from '../records/runs.ts'
import { getTask } from '../records/tasks.ts'
import type { Db } from '../store/store.ts'

/** Where a run finds its task's work, if the last of it was done on another machine, or before the task. */
export async function remoteWorkOf(db: Db, run: RunRecord): Promise<{ remoteWork?: RemoteWork; warning?: Problem }> {
  const { change, hostId, start } = await getTask(db, run.taskId)
  const existing = start?.found && true
  if (!change && start?.found) {
    const { branch, baseBranch, pullRequest } = start.found
    return {
      remoteWork: { branch, baseBranch: pullRequest ? baseBranch : (start.base ?? baseBranch), pullRequest, existing },
    }
  }
  if (!change || hostId === run.hostId) return {}
  if (hasUnpushed({ change })) return { warning: { code: 'handedUnpushed' } }
  return {
    remoteWork: { branch: change.branch, baseBranch: change.baseBranch, pullRequest: change.pullRequest, existing },
  }
}
