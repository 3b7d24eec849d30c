import type { ExpressionBuilder } from 'kysely'
import type { Tables } from '../store/schema.ts'
import type { Db } from '../store/store.ts'

// What a personal session's buddy or request quotes of its conversation is kept apart from its record, so that no
// export has it. Where the database is not on the session's own machine, it is `fleeting`, and never stored at all.

export async function saveQuotes(db: Db, { id, fleeting }: { id: string; fleeting?: boolean }, quotes: object) {
  const data = JSON.stringify(quotes)
  await db
    .insertInto(fleeting ? 'fleeting' : 'quotes')
    .values({ id, data })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ data }))
    .execute()
}

export async function dropQuotes(db: Db, ids: string[]): Promise<void> {
  for (const table of ['quotes', 'fleeting'] as const) await db.deleteFrom(table).where('id', 'in', ids).execute()
}

export function quotesOf(eb: ExpressionBuilder<Tables, 'buddies' | 'requests'>, table: 'buddies' | 'requests') {
  const id = eb.ref(`${table}.id`)
  const fleeting = eb.selectFrom('fleeting').select('fleeting.data').where('fleeting.id', '=', id)
  return eb.fn
    .coalesce(fleeting, eb.selectFrom('quotes').select('quotes.data').where('quotes.id', '=', id))
    .as('quotes')
}
