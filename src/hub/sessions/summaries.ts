import { type Activity, LINGER_MS, type SessionSummary } from '../../protocol/village.ts'
import { projectAt } from '../records/projects.ts'
import { getRun, runsOfTask } from '../records/runs.ts'
import {
  findSession,
  insertSession,
  notDoneBefore,
  type SessionRecord,
  saveSession,
  toBuddy,
} from '../records/sessions.ts'
import type { Tx } from '../store/store.ts'
import { freeName } from './names.ts'

async function nameFor({ db, now }: Tx, id: string, ownerId: string, earlier?: SessionRecord): Promise<string> {
  const query = db.selectFrom('sessions').select(['id', 'name']).where('ownerId', '=', ownerId)
  const present = await query.where(notDoneBefore(now - LINGER_MS)).execute()
  const taken = new Set(present.flatMap((other) => (other.id === earlier?.id ? [] : other.name)))
  return earlier && !taken.has(earlier.name) ? earlier.name : freeName(id, taken)
}

/** A folder that is gone, such as a worktree that was cleaned up, no longer tells its host what it belonged to. */
function placeOf({ cwd, projectPath, branch }: SessionSummary, before: SessionRecord | undefined) {
  const forgotten = before?.cwd === cwd && projectPath === cwd && branch === null && before.projectPath !== cwd
  return forgotten ? { projectPath: before.projectPath, branch: before.branch } : { projectPath, branch }
}

function activityAfter({ state: before, activity }: SessionRecord, { state }: SessionSummary): Activity | null {
  if (state.status === before.status) return activity
  const wasBusy = before.activity === 'working' || before.status === 'needs-help' || before.lastKnown === 'working'
  const finished = state.status === 'resting' && wasBusy ? 'finished' : undefined
  const type = state.status === 'error' ? 'failed' : state.status === 'done' ? 'ended' : finished
  // When a session ends right after its turn, as a run's does, the two count as one activity.
  if (!type || (type === 'ended' && activity && state.since - activity.at < 10_000)) return activity
  return { type, at: state.since, count: (activity?.count ?? 0) + 1 }
}

/** The session of the agent's last run before this one on the same task. */
async function sessionBefore({ db }: Tx, runId: string): Promise<SessionRecord | undefined> {
  const { taskId, agentId } = await getRun(db, runId)
  const last = (await runsOfTask(db, taskId)).findLast(
    (run) => run.id !== runId && run.agentId === agentId && run.sessionId,
  )
  return last?.sessionId ? findSession(db, last.sessionId) : undefined
}

type Origin = Pick<SessionRecord, 'hostId' | 'ownerId' | 'run' | 'open'> & { name?: string; remote?: boolean }

/** Records a session as it is now. A new one that goes on from an `earlier` one gets that one's name and look. */
export async function recordSummary(
  tx: Tx,
  told: SessionSummary,
  origin: Origin,
  earlier?: SessionRecord,
): Promise<SessionRecord> {
  const { hostId, ownerId } = origin
  const before = await findSession(tx.db, told.id)
  const summary = { ...told, ...placeOf(told, before) }
  // Its project may have been removed while it had ended.
  const revived = before?.state.activity === 'exited' && summary.state.activity !== 'exited'
  const stays = before?.projectPath === summary.projectPath && !revived
  const projectId = stays ? before.projectId : (await projectAt(tx, { hostId, ownerId, path: summary.projectPath })).id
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

  const name = origin.name ?? (await nameFor(tx, summary.id, ownerId, earlier))
  // An agent is one character through all its runs on a task, and stands in the village once.
  const lastRun = origin.run ? await sessionBefore(tx, origin.run.id) : undefined
  if (lastRun && toBuddy(lastRun).state.status === 'done') await saveSession(tx, { ...lastRun, hidden: true })
  const forerunner = lastRun ?? earlier
  return insertSession(tx, {
    remote: false,
    ...summary,
    ...origin,
    name,
    look: forerunner?.look ?? forerunner?.seq,
    projectId,
    hidden: false,
    activity: null,
    dismissed: null,
    holdsPush: false,
    awaySince: null,
    sharedWith: [],
  })
}
