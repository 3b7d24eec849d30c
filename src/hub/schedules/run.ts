// One occurrence of a schedule, from its message to its outcome.
import type { Problem } from '../../protocol/problem.ts'
import { FAILURES_BEFORE_PAUSE, type Schedule } from '../../protocol/schedule.ts'
import { blockerOf } from '../../protocol/task.ts'
import type { Hub } from '../core/hub.ts'
import { writePost } from '../messages/post.ts'
import { getChannel } from '../records/channels.ts'
import { principalOfPerson } from '../records/people.ts'
import { listRequests } from '../records/requests.ts'
import { openRuns, selectRuns } from '../records/runs.ts'
import { saveSchedule } from '../records/schedules.ts'
import { tasksOfRuns } from '../records/tasks.ts'
import { resetTurns } from '../records/turns.ts'
import { obstacleTo } from '../runs/submit.ts'
import type { Db, Tx } from '../store/store.ts'
import { paramsOf, pauseSchedule } from './pause.ts'

type Last = NonNullable<Schedule['last']>

const runsWokenBy = (db: Db, { messageId }: Last) => selectRuns(db, (query) => query.where('mentionId', '=', messageId))

const pausedExchanges = async (db: Db) => (await listRequests(db)).filter((request) => request.kind === 'pause')

/** What has come of a message: of its runs, and of those that followed them on their tasks. */
export async function outcomeOf(db: Db, last: Last): Promise<Last['outcome']> {
  const woken = await runsWokenBy(db, last)
  const tasks = await tasksOfRuns(db, woken)
  const taskIds = tasks.map(({ id }) => id)
  const runs = await selectRuns(db, (query) =>
    query.where('taskId', 'in', taskIds).where('seq', '>=', woken[0]?.seq ?? 0),
  )
  const waking = (await pausedExchanges(db)).flatMap(({ wakes }) => wakes.map(({ runId }) => runId))
  if (runs.some(({ id, step }) => step !== 'ended' || waking.includes(id))) return 'running'
  const endings = tasks.map((task) => {
    const outcome = runs.findLast(({ taskId }) => taskId === task.id)?.outcome
    const blocker = blockerOf(task)
    return outcome === 'done' && (blocker === 'push' || blocker === 'ownCheck') ? 'failed' : outcome
  })
  return (['failed', 'done'] as const).find((outcome) => endings.includes(outcome)) ?? 'stopped'
}

/** Records the outcome of a schedule's last message once there is one. A run that a person stopped counts neither way. */
export async function settle(tx: Tx, before: Schedule): Promise<Schedule> {
  const { last } = before
  const outcome = last?.outcome === 'running' ? await outcomeOf(tx.db, last) : 'running'
  if (!last || outcome === 'running') return before
  const failures = { done: 0, stopped: before.failures, failed: before.failures + 1 }[outcome]
  const schedule = { ...before, last: { ...last, outcome }, failures }
  if (failures < FAILURES_BEFORE_PAUSE || schedule.paused) return saveSchedule(tx, schedule)
  return pauseSchedule(tx, schedule, {
    code: 'scheduleKeptFailing',
    params: { ...paramsOf(schedule), times: failures },
  })
}

/** Why a settled schedule cannot be posted just now. A person may have retried its last message. */
export async function obstacleToPost(db: Db, { last, channelId }: Schedule): Promise<Problem | null> {
  const isBusy =
    last && (last.outcome === 'running' || (await runsWokenBy(db, last)).some(({ step }) => step !== 'ended'))
  return isBusy ? { code: 'scheduleBusy' } : obstacleTo(db, await getChannel(db, channelId), 'person')
}

/** Whether agents are waking each other in a channel, or have been paused for that. */
async function hasExchange(db: Db, id: string): Promise<boolean> {
  const woken = (await openRuns(db)).filter(({ wokenBy }) => wokenBy)
  return [...woken, ...(await pausedExchanges(db))].some(({ channelId }) => channelId === id)
}

/** Posts a schedule's message as its owner would. */
export async function postScheduled(hub: Hub, tx: Tx, schedule: Schedule, missed: number | null): Promise<Schedule> {
  const { id: scheduleId, channelId, ownerId, text } = schedule
  // Nobody is watching, so it must not let an exchange go on past the channel's limit on turns.
  if (!(await hasExchange(tx.db, channelId))) await resetTurns(tx, channelId)
  const owner = await principalOfPerson(tx.db, ownerId)
  const { message } = await writePost(hub, tx, owner, { channel: channelId, text, attachments: [], scheduleId })
  const last = { messageId: message.id, at: tx.now, missed, outcome: 'running' } as const
  return saveSchedule(tx, { ...schedule, last, skipped: null })
}
