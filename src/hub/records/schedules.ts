import { ProblemError } from '../../protocol/problem.ts'
import type { Schedule } from '../../protocol/schedule.ts'
import type { Db, Tx } from '../store/store.ts'

/** Oldest first. */
export async function listSchedules(db: Db, match: { id?: string; ownerId?: string } = {}): Promise<Schedule[]> {
  const query = db.selectFrom('schedules').selectAll().orderBy('seq')
  const rows = await query.where((eb) => eb.and(match)).execute()
  return rows.map(({ seq, data, ...columns }) => ({ ...columns, ...JSON.parse(data) }))
}

export async function getSchedule(db: Db, id: string): Promise<Schedule> {
  const [schedule] = await listSchedules(db, { id })
  if (!schedule) throw new ProblemError('noSuchSchedule', { id })
  return schedule
}

export async function saveSchedule({ db, emit }: Tx, schedule: Schedule): Promise<Schedule> {
  const { id, channelId, ownerId, ...rest } = schedule
  const data = JSON.stringify(rest)
  await db
    .insertInto('schedules')
    .values({ id, channelId, ownerId, data })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ data }))
    .execute()
  emit({ type: 'schedule', schedule })
  return schedule
}

export async function deleteSchedule({ db, emit }: Tx, { id, channelId }: Schedule): Promise<void> {
  await db.deleteFrom('schedules').where('id', '=', id).execute()
  emit({ type: 'schedule-removed', id, channelId })
}
