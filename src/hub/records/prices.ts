import { sql } from 'kysely'
import type { Usage } from '../../protocol/session-events.ts'
import { type Price, withPrices } from '../../protocol/usage.ts'
import { type Db, flag } from '../store/store.ts'

export const listPrices = (db: Db): Promise<Price[]> => db.selectFrom('prices').selectAll().orderBy('model').execute()

export const priced = async (db: Db, usage: Usage): Promise<Usage> =>
  usage.unlisted ? withPrices(usage, await listPrices(db)) : usage

/** Gives a model its price, or with none takes it away, for all its work so far as well. */
export async function savePrice(db: Db, model: string, price?: Price): Promise<void> {
  await db.deleteFrom('prices').where('model', '=', model).execute()
  if (price) await db.insertInto('prices').values(price).execute()
  const rate = (dollars: number) => sql`cast(${dollars / 1e6} as double precision)`
  const usd = price
    ? sql<number>`("inputTokens" - "cachedTokens") * ${rate(price.input)} + "cachedTokens" * ${rate(price.cachedInput)}
        + "outputTokens" * ${rate(price.output)}`
    : null
  await db
    .updateTable('spend')
    .set({ usd, estimated: flag(price !== undefined) })
    .where('model', '=', model)
    .execute()
}
