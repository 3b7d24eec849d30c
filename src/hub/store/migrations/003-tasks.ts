import type { ColumnDefinitionBuilder, Kysely } from 'kysely'
import { type AnyDb, untyped } from '../engine.ts'

const required = (column: ColumnDefinitionBuilder) => column.notNull()
const TASKS_AT_ONCE = 200

/** What this needs of a run, as it was stored before there were tasks. */
interface Run {
  id: string
  taskId: string
  channelId: string
  ownerId: string
  mentionId: string
  threadId: string | null
  step: string
  hostId: string
  handle: string
  repo: string | null
  excerpt: string
  title: string | null
  worktree: string | null
  createdAt: number
  endedAt: number | null
  base: { branch: string } | null
  pull: { state: string } | null
  publication: {
    state: 'none' | 'local' | 'held' | 'pushed' | 'opened'
    branch: string | null
    commit: string | null
    stat: object | null
    pullRequest: { url: string } | null
    problem: object | null
  } | null
}

const isPushed = ({ publication }: Run) => publication?.state === 'pushed' || publication?.state === 'opened'

/** The task that some runs add up to. Only their host can tell the size of a change that several have made. */
function taskOf(first: Run, runs: Run[], asking: Set<unknown>) {
  const authors = runs.filter(({ publication }) => publication?.commit && publication.state !== 'none')
  const last = authors.at(-1) ?? first
  const { publication, base, pull = null } = last
  const url = publication?.pullRequest?.url
  // The work of a pull request that has ended is no part of the next.
  const own = authors.filter((run) => (run.publication?.pullRequest?.url ?? url) === url)
  const change =
    authors.length > 0 && publication
      ? {
          branch: publication.branch,
          baseBranch: base?.branch ?? '',
          saved: publication.commit,
          pushed: own.findLast(isPushed)?.publication?.commit ?? null,
          stat: own.length === 1 ? publication.stat : null,
          pullRequest: publication.pullRequest,
        }
      : null
  const hasEnded = (pull?.state === 'merged' || pull?.state === 'closed') && isPushed(last)
  const atRest = change && !hasEnded ? 'review' : 'done'
  const isWorking = runs.some(({ step }) => step !== 'ended')
  return {
    id: first.taskId,
    channelId: first.channelId,
    threadId: first.threadId ?? first.mentionId,
    state: runs.some(({ id }) => asking.has(id)) ? 'needs-you' : isWorking ? 'working' : atRest,
    worktree: runs.findLast(({ worktree }) => worktree)?.worktree ?? null,
    data: JSON.stringify({
      mentionId: first.mentionId,
      repo: first.repo,
      request: first.excerpt,
      title: own.find(({ title }) => title)?.title ?? null,
      runId: last.id,
      handle: last.handle,
      ownerId: last.ownerId,
      hostId: last.hostId,
      change,
      held: publication?.state === 'held',
      problem: change ? publication?.problem : null,
      pull,
      createdAt: first.createdAt,
      updatedAt: Math.max(...runs.map(({ createdAt, endedAt }) => endedAt ?? createdAt)),
    }),
  }
}

async function gatherTasks(db: AnyDb): Promise<void> {
  const requests = await db.selectFrom('requests').select('data').execute()
  const asking = new Set(requests.map(({ data }) => JSON.parse(String(data)).runId))
  const ids = [...new Set((await db.selectFrom('runs').select('taskId').orderBy('seq').execute()).map((r) => r.taskId))]
  for (let at = 0; at < ids.length; at += TASKS_AT_ONCE) {
    const some = ids.slice(at, at + TASKS_AT_ONCE)
    const rows = await db.selectFrom('runs').selectAll().where('taskId', 'in', some).orderBy('seq').execute()
    const runs: Run[] = rows.map(({ data, ...columns }) => ({ ...JSON.parse(String(data)), ...columns }))
    const tasks = some.flatMap((id) => {
      const own = runs.filter(({ taskId }) => taskId === id)
      return own[0] ? [taskOf(own[0], own, asking)] : []
    })
    await db.insertInto('tasks').values(tasks).execute()
    for (const { id, data } of rows) {
      // The folder is now the task's.
      const { repo, ...run } = JSON.parse(String(data))
      await db
        .updateTable('runs')
        .set({ data: JSON.stringify({ ...run, notes: [] }) })
        .where('id', '=', id)
        .execute()
    }
  }
}

export async function addTasks(db: Kysely<unknown>) {
  await db.schema
    .createTable('tasks')
    .addColumn('seq', 'integer', (column) => column.primaryKey().autoIncrement())
    .addColumn('id', 'text', (column) => column.notNull().unique())
    .addColumn('channelId', 'text', (column) => column.notNull().references('channels.id'))
    .addColumn('threadId', 'text', required)
    .addColumn('state', 'text', required)
    .addColumn('worktree', 'text')
    .addColumn('data', 'text', required)
    .execute()
  for (const columns of [['channelId', 'seq'], ['state'], ['worktree']]) {
    await db.schema
      .createIndex(`tasks_by_${columns.join('_')}`)
      .on('tasks')
      .columns(columns)
      .execute()
  }
  await gatherTasks(untyped(db))
}
