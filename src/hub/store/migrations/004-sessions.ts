import { randomBytes } from 'node:crypto'
import { basename } from 'node:path'
import type { Kysely } from 'kysely'
import { type AnyDb, untyped } from '../engine.ts'

type Row = Record<string, unknown>

const dataOf = (row: Row) => JSON.parse(String(row.data))
const rowOf = (db: AnyDb, table: string, id: string) =>
  db.selectFrom(table).selectAll().where('id', '=', id).executeTakeFirst()

async function projectIdOf(db: AnyDb, hostId: string, ownerId: string, path: string): Promise<unknown> {
  const projects = db.selectFrom('projects').select('id')
  const known = await projects.where('hostId', '=', hostId).where('path', '=', path).executeTakeFirst()
  if (known) return known.id
  const id = `project_${randomBytes(7).toString('hex')}`
  await db
    .insertInto('projects')
    .values({ id, hostId, ownerId, path, name: basename(path) || path })
    .execute()
  return id
}

/** For a session that had reported nothing yet. Its first event brings the rest. */
async function addRecord(db: AnyDb, session: Row, run: Row): Promise<Row> {
  const { id, hostId, cwd, projectPath, startedAt } = dataOf(session)
  const { ownerId, handle, provider, branch, excerpt } = { ...dataOf(run), ...run }
  const columns = { id, hostId, ownerId, name: `@${handle}` }
  const abilities = ['history', 'message', 'answer', 'terminal', 'interrupt', 'stop', 'resume']
  const data = JSON.stringify({
    ...columns,
    ...{ kind: 'run', provider, cwd, projectPath, branch, startedAt, task: excerpt, source: 'stream', mode: null },
    ...{
      outbox: [],
      sharedWith: [],
      hidden: false,
      holdsPush: false,
      activity: null,
      dismissed: null,
      awaySince: null,
    },
    projectId: await projectIdOf(db, hostId, ownerId, projectPath),
    can: Object.fromEntries(abilities.map((ability) => [ability, { ok: ability === 'stop', note: null }])),
  })
  await db
    .insertInto('buddies')
    .values({ ...columns, shared: 0, data })
    .execute()
  return { data }
}

async function mergeSession(db: AnyDb, session: Row): Promise<void> {
  const { id, runId, channelId, state, lastWords, agentId, resident, setup, worktree, cursor, known, idleSince } =
    dataOf(session)
  const run = await rowOf(db, 'runs', runId)
  if (!run) return
  const data = JSON.stringify({
    ...dataOf((await rowOf(db, 'buddies', id)) ?? (await addRecord(db, session, run))),
    state,
    lastWords,
    run: { id: runId, channelId, mentionId: run.mentionId },
    open: { agentId, resident, setup, worktree, cursor, known, idleSince },
  })
  await db.updateTable('buddies').set({ open: 1, data }).where('id', '=', id).execute()
}

/** `fleeting` becomes `remote`. A quotation mark inside a JSON text is escaped, so only the key matches. */
async function renameKey(db: AnyDb, table: string): Promise<void> {
  for (const value of [true, false]) {
    const [from, to] = [`"fleeting":${value}`, `"remote":${value}`]
    await db
      .updateTable(table)
      .set((eb) => ({ data: eb.fn('replace', ['data', eb.val(from), eb.val(to)]) }))
      .execute()
  }
}

/** A run's session had a row in `sessions` while it was open, and another in `buddies`. Now each session has one. */
export async function mergeSessions(db: Kysely<unknown>) {
  const rows = untyped(db)
  const { schema } = db
  await schema
    .alterTable('buddies')
    .addColumn('open', 'integer', (column) => column.notNull().defaultTo(0))
    .execute()
  for (const session of await rows.selectFrom('sessions').selectAll().execute()) await mergeSession(rows, session)
  for (const table of ['buddies', 'requests', 'quotes']) await renameKey(rows, table)
  await schema.dropTable('sessions').execute()
  await schema.alterTable('buddies').renameTo('sessions').execute()
  await schema.alterTable('quotes').renameTo('excerpts').execute()
  await schema.createIndex('sessions_by_open').on('sessions').column('open').execute()
}
