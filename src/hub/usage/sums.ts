import { type Expression, sql } from 'kysely'
import type { Spend } from '../../protocol/usage.ts'
import type { Db } from '../store/store.ts'

export interface Scope {
  channelIds: string[]
  since: number
  taskIds?: string[]
}

export const stepsIn = (db: Db, { channelIds, since, taskIds }: Scope) =>
  db
    .selectFrom('spend')
    .where('channelId', 'in', channelIds)
    .where('at', '>=', since)
    .$if(taskIds !== undefined, (query) =>
      query.where(
        'runId',
        'in',
        db
          .selectFrom('runs')
          .select('id')
          .where('taskId', 'in', taskIds ?? []),
      ),
    )

/** The index of the interval of length `ms` that a cost falls in. Both engines use integer division here. */
export const stretchOf = (ms: number) => sql<number>`${sql.ref('at')} / ${sql.lit(ms)}`

/** The sums for each value of `key`; with `top`, only so many of the costliest, in order. */
export async function sumBy<Key>(
  db: Db,
  scope: Scope,
  key: Expression<Key>,
  top?: number,
): Promise<(Spend & { key: Key })[]> {
  const rows = await stepsIn(db, scope)
    .select(({ fn }) => [
      sql<Key>`${key}`.as('key'),
      fn.sum<number | null>('usd').as('usd'),
      fn.max('estimated').as('estimated'),
      fn.countAll().as('steps'),
      fn.count('usd').as('priced'),
      fn.sum('inputTokens').as('inputTokens'),
      fn.sum('outputTokens').as('outputTokens'),
    ])
    .groupBy(key)
    .$if(top !== undefined, (query) =>
      query
        .orderBy(({ fn, lit }) => fn.coalesce(fn.sum('usd'), lit(0)), 'desc')
        .orderBy((eb) => eb(eb.fn.sum('inputTokens'), '+', eb.fn.sum('outputTokens')), 'desc')
        .limit(top ?? 0),
    )
    .execute()
  return rows.map((row) => ({
    key: row.key as Key,
    usd: row.usd,
    estimated: Boolean(row.estimated),
    incomplete: Number(row.priced) < Number(row.steps),
    inputTokens: Number(row.inputTokens),
    outputTokens: Number(row.outputTokens),
  }))
}

export const costliestFirst = (a: Spend, b: Spend): number =>
  (b.usd ?? 0) - (a.usd ?? 0) || b.inputTokens + b.outputTokens - a.inputTokens - a.outputTokens
