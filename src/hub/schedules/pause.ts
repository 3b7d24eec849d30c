import { planWakes } from '../../protocol/mentions.ts'
import type { Problem } from '../../protocol/problem.ts'
import { pausedScheduleOf, type Schedule } from '../../protocol/schedule.ts'
import { oneLine } from '../../protocol/text.ts'
import { openFailure } from '../desk/mirror.ts'
import { listAgents } from '../records/agents.ts'
import { getChannel } from '../records/channels.ts'
import { addNotice } from '../records/messages.ts'
import { getPerson } from '../records/people.ts'
import { closeRequest, listRequests } from '../records/requests.ts'
import { excerptOf } from '../records/runs.ts'
import { saveSchedule } from '../records/schedules.ts'
import type { Db, Tx } from '../store/store.ts'

const EXCERPT_CHARACTERS = 60

/** How a problem names a schedule, for people and for programs. */
export const paramsOf = ({ id, text }: Schedule) => ({
  scheduleId: id,
  excerpt: oneLine(excerptOf(text), EXCERPT_CHARACTERS),
})

export async function wakesAnybody(db: Db, { channelId, text }: Pick<Schedule, 'channelId' | 'text'>) {
  const handles = (await listAgents(db, channelId)).map(({ handle }) => handle)
  return planWakes(text, handles, []).woke.length > 0
}

/** Why a schedule cannot go on until a person sees to it. Somebody who is revoked or locked out is no member. */
export async function causeToPause(db: Db, schedule: Schedule): Promise<Problem | null> {
  const { ownerId, channelId } = schedule
  const params = paramsOf(schedule)
  const { memberIds, archived } = await getChannel(db, channelId)
  if (!memberIds.includes(ownerId))
    return { code: 'scheduleOwnerLeft', params: { ...params, name: (await getPerson(db, ownerId)).name } }
  if (archived) return { code: 'scheduleArchived', params }
  return (await wakesAnybody(db, schedule)) ? null : { code: 'scheduleLostAgent', params }
}

export async function takeOffDesk(tx: Tx, { id }: Schedule): Promise<void> {
  for (const request of await listRequests(tx.db)) {
    if (request.kind === 'failure' && pausedScheduleOf(request.problem) === id) await closeRequest(tx, request)
  }
}

/** With a `problem`, the pause goes to its owner's desk. If they have left the channel, its members hear of it instead. */
export async function pauseSchedule(tx: Tx, schedule: Schedule, problem: Problem | null): Promise<Schedule> {
  const { channelId, ownerId } = schedule
  const { name, memberIds, lockedOutIds } = await getChannel(tx.db, channelId)
  if (problem && [...memberIds, ...lockedOutIds].includes(ownerId)) {
    const asker = { sessionId: null, runId: null, agentId: null, hostId: '', channelId, ownerId, name: `#${name}` }
    await openFailure(tx, asker, problem)
  } else if (problem) await addNotice(tx, { channelId, threadId: null }, problem)
  return saveSchedule(tx, { ...schedule, next: [], paused: { at: tx.now, problem } })
}
