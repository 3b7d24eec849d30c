import { sql } from 'kysely'
import type { Channel } from '../../protocol/model.ts'
import { type ChannelSpend, QUARTER_MS, type Spend, total, type UsageReport } from '../../protocol/usage.ts'
import { runsById, selectRuns } from '../records/runs.ts'
import { pace } from '../store/pace.ts'
import type { Db } from '../store/store.ts'
import { lastDays } from './days.ts'
import { costliestFirst, type Scope, stepsIn, stretchOf, sumBy } from './sums.ts'

const COURSE_POINTS = 48

const rankBy = async (db: Db, scope: Scope, column: 'agentId' | 'channelId') =>
  (await sumBy(db, scope, sql.ref<string>(column))).sort(costliestFirst)

/** An agent's name is taken from the run of its latest cost, since the agent may have left since. */
async function byAgent(db: Db, scope: Scope) {
  const lastSteps = stepsIn(db, scope)
    .select(({ fn }) => fn.max('seq').as('seq'))
    .groupBy(['agentId', 'channelId'])
  const runIds = db.selectFrom('spend').select('runId').where('seq', 'in', lastSteps)
  const runs = await selectRuns(db, (query) => query.where('id', 'in', runIds))
  const agents = (await rankBy(db, scope, 'agentId')).flatMap(({ key: agentId, ...spend }) => {
    const run = runs.findLast((run) => run.agentId === agentId)
    return run ? { agentId, handle: run.handle, provider: run.provider, ...spend } : []
  })
  return { total: total(agents), agents, subscription: runs.some(({ session }) => session?.billing === 'subscription') }
}

async function byRun(db: Db, scope: Scope, limit: number) {
  const listed = await sumBy(db, scope, sql.ref<string>('runId'), limit)
  const { runCount } = await stepsIn(db, scope)
    .select(({ fn }) => fn.count<number>('runId').distinct().as('runCount'))
    .executeTakeFirstOrThrow()
  const records = await runsById(
    db,
    listed.map(({ key }) => key),
  )
  const runs = listed.flatMap(({ key: runId, ...spend }) =>
    records
      .filter(({ id }) => id === runId)
      .map(({ channelId, handle, provider, excerpt, createdAt }) => ({
        runId,
        channelId,
        handle,
        provider,
        excerpt,
        createdAt,
        ...spend,
      })),
  )
  return { runs, runCount }
}

async function unpricedModels(db: Db, scope: Scope): Promise<string[]> {
  const rows = await stepsIn(db, scope).select('model').distinct().where('usd', 'is', null).execute()
  return rows.flatMap(({ model }) => model ?? []).sort()
}

export interface Period {
  days: number
  timeZone: string
  limit: number
  now: number
}

export async function report(db: Db, channels: Channel[], period: Period): Promise<UsageReport> {
  const { days, since, dayOf } = lastDays(period.days, period.timeZone, period.now)
  const scope = { channelIds: channels.map(({ id }) => id), since }
  const quarters = new Map(days.map((day) => [day, [] as Spend[]]))
  for (const sum of await sumBy(db, scope, stretchOf(QUARTER_MS))) {
    await pace()
    quarters.get(dayOf(sum.key * QUARTER_MS))?.push(sum)
  }
  return {
    ...(await byAgent(db, scope)),
    days: [...quarters].map(([day, sums]) => ({ day, ...total(sums) })),
    channels: (await rankBy(db, scope, 'channelId')).map(({ key: channelId, ...spend }) => ({
      channelId,
      name: channels.find(({ id }) => id === channelId)?.name ?? '',
      ...spend,
    })),
    ...(await byRun(db, scope, period.limit)),
    unpricedModels: await unpricedModels(db, scope),
  }
}

async function courseOf(db: Db, scope: Scope): Promise<ChannelSpend['course']> {
  const { first, last } = await stepsIn(db, scope)
    .select(({ fn }) => [fn.min<number | null>('at').as('first'), fn.max<number | null>('at').as('last')])
    .executeTakeFirstOrThrow()
  if (first === null || last === null) return []
  const ms = Math.floor((last - first) / COURSE_POINTS) + 1
  const course = [{ at: first, usd: 0 }]
  for (const { key, usd } of (await sumBy(db, scope, stretchOf(ms))).sort((a, b) => a.key - b.key)) {
    course.push({ at: Math.min((Number(key) + 1) * ms, last), usd: (course.at(-1)?.usd ?? 0) + (usd ?? 0) })
  }
  return course
}

export async function channelSpend(db: Db, { id }: Channel): Promise<ChannelSpend> {
  const scope = { channelIds: [id], since: 0 }
  return { ...(await byAgent(db, scope)), course: await courseOf(db, scope) }
}

/** What those of these tasks that are in `channels` have spent. */
export async function spendOfTasks(db: Db, channels: Channel[], taskIds: string[]): Promise<Record<string, Spend>> {
  const runs = await db.selectFrom('runs').select(['id', 'taskId']).where('taskId', 'in', taskIds).execute()
  const taskOf = new Map(runs.map(({ id, taskId }) => [id, taskId]))
  const scope = { channelIds: channels.map(({ id }) => id), since: 0, taskIds }
  const spent: Record<string, Spend> = {}
  for (const part of await sumBy(db, scope, sql.ref<string>('runId'))) {
    const taskId = taskOf.get(part.key)
    if (taskId) spent[taskId] = total(spent[taskId] ? [spent[taskId], part] : [part])
  }
  return spent
}
