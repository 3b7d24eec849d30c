import { type Activity, LINGER_MS, type SessionSummary } from '../../protocol/village.ts'
import { projectAt } from '../records/projects.ts'
import { getRun, runsOfTask } from '../records/runs.ts'
import { findSession, insertSession, notDoneBefore, type SessionRecord, saveSession } from '../records/sessions.ts'
import type { Tx } from '../store/store.ts'
import { freeName } from './names.ts'

async function namesInUse({ db, now }: Tx, ownerId: string): Promise<Set<string>> {
  const query = db.selectFrom('sessions').select('name').where('ownerId', '=', ownerId)
  return new Set((await query.where(notDoneBefore(now - LINGER_MS)).execute()).map(({ name }) => name))
}

function activityAfter({ state: before, activity }: SessionRecord, { state }: SessionSummary): Activity | null {
  if (state.status === before.status) return activity
  const wasBusy = before.activity === 'working' || before.status === 'needs-help' || before.lastKnown === 'working'
  const finished = state.status === 'resting' && wasBusy ? 'finished' : undefined
  const type = state.status === 'error' ? 'failed' : state.status === 'done' ? 'ended' : finished
  // A session that ends right after its turn, as a run's does, has done one thing.
  if (!type || (type === 'ended' && activity && state.since - activity.at < 10_000)) return activity
  return { type, at: state.since, count: (activity?.count ?? 0) + 1 }
}

/** An agent is the same character through all its runs on a task. */
async function earlierLook({ db }: Tx, runId: string): Promise<number | undefined> {
  const { taskId, agentId } = await getRun(db, runId)
  const last = (await runsOfTask(db, taskId)).findLast(
    (run) => run.id !== runId && run.agentId === agentId && run.sessionId,
  )
  const session = last?.sessionId ? await findSession(db, last.sessionId) : undefined
  return session?.look ?? session?.seq
}

type Origin = Pick<SessionRecord, 'hostId' | 'ownerId' | 'run' | 'open'> & { name?: string; remote?: boolean }

/** Records a session as it is now, and gives a new one its name and project. */
export async function recordSummary(tx: Tx, summary: SessionSummary, origin: Origin): Promise<SessionRecord> {
  const { hostId, ownerId } = origin
  const before = await findSession(tx.db, summary.id)
  const moved = before?.projectPath !== summary.projectPath
  const projectId =
    before && !moved ? before.projectId : (await projectAt(tx, { hostId, ownerId, path: summary.projectPath })).id
  if (before) {
    const dismissed = summary.state.problem ? before.dismissed : null
    const record = {
      ...before,
      ...summary,
      awaySince: summary.state.activity === 'exited' ? null : before.awaySince,
      run: origin.run,
      open: origin.open,
      projectId,
      dismissed,
      activity: activityAfter(before, summary),
    }
    await saveSession(tx, record)
    return record
  }

  const name = origin.name ?? freeName(summary.id, await namesInUse(tx, ownerId))
  return insertSession(tx, {
    remote: false,
    ...summary,
    ...origin,
    name,
    look: origin.run ? await earlierLook(tx, origin.run.id) : undefined,
    projectId,
    hidden: false,
    activity: null,
    dismissed: null,
    holdsPush: false,
    awaySince: null,
    sharedWith: [],
  })
}
