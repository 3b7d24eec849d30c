import type { ExpressionBuilder } from 'kysely'
import type { Tables } from '../store/schema.ts'
import type { Db } from '../store/store.ts'

// Quotes from a personal session's conversation are stored apart from its record and its requests, so that exports can
// leave them out. If the session is on another machine than the database (`remote`), they are never stored permanently.

export async function saveExcerpts(db: Db, { id, remote }: { id: string; remote?: boolean }, excerpts: object) {
  const data = JSON.stringify(excerpts)
  await db
    .insertInto(remote ? 'remoteExcerpts' : 'excerpts')
    .values({ id, data })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ data }))
    .execute()
}

export async function dropExcerpts(db: Db, ids: string[]): Promise<void> {
  for (const table of ['excerpts', 'remoteExcerpts'] as const)
    await db.deleteFrom(table).where('id', 'in', ids).execute()
}

export function excerptsOf(eb: ExpressionBuilder<Tables, 'sessions' | 'requests'>, table: 'sessions' | 'requests') {
  const id = eb.ref(`${table}.id`)
  const remote = eb.selectFrom('remoteExcerpts').select('remoteExcerpts.data').where('remoteExcerpts.id', '=', id)
  return eb.fn
    .coalesce(remote, eb.selectFrom('excerpts').select('excerpts.data').where('excerpts.id', '=', id))
    .as('excerpts')
}
