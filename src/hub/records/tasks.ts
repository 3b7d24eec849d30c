import type { Selectable } from 'kysely'
import { withoutHandles } from '../../protocol/mentions.ts'
import type { Run } from '../../protocol/model.ts'
import { type Problem, ProblemError } from '../../protocol/problem.ts'
import { hasUnpushed, type Task, type TaskConversation, type TaskState } from '../../protocol/task.ts'
import type { Tables } from '../store/schema.ts'
import type { Db, Tx } from '../store/store.ts'

/** With what the agent has been told there, so that its next prompt holds only what is new. */
export interface ConversationRecord extends TaskConversation {
  /** The versions of messages. */
  known: string[]
  /** The hash of its brief. */
  brief: string
  cwd: string
  /** A person used it last, so the agent's next run continues it whatever its memory setting. */
  fromPerson?: boolean
}

export type TaskRecord = Omit<Task, 'title' | 'conversations' | 'comparison'> & {
  comparison?: Omit<NonNullable<Task['comparison']>, 'request'>
  conversations: ConversationRecord[]
  /** The channel's folder that its work belongs to. */
  repo: string | null
  /** Its first request, and the start of that message's text, which never leaves Thorp. */
  mentionId: string
  request: string
  /** The agent's name for the change. */
  title: string | null
  /** A person has closed it, and nothing has happened to its work since. */
  closed?: boolean
  /** The last commit whose failed check has made a draft of its pull request. */
  drafted?: string
  /** What is left to do to bring it up to date, `after` the merge of that pull request. */
  updateDue?: { step: 'merge' | 'check'; after: string }
  /** The reason, as reported to the desk, why it cannot be merged. */
  stuck?: { problem: Problem; runId: string; head: string | null }
}

export const toTask = ({
  repo,
  mentionId,
  request,
  title,
  stuck,
  closed,
  drafted,
  updateDue,
  ...task
}: TaskRecord): Task => ({
  ...task,
  title: title ?? withoutHandles(request),
  comparison: task.comparison && { ...task.comparison, request },
  conversations: task.conversations.map(({ known, brief, cwd, fromPerson, ...conversation }) => conversation),
})

function toRow({ id, channelId, threadId, state, worktree, ...data }: Omit<TaskRecord, 'seq'>) {
  return { id, channelId, threadId, state, worktree, data: JSON.stringify(data) }
}

const fromRow = ({ data, ...columns }: Selectable<Tables['tasks']>): TaskRecord => ({
  grants: [],
  driver: null,
  waitsForPublish: false,
  conversations: [],
  ...JSON.parse(data),
  ...columns,
})

const tasks = (db: Db) => db.selectFrom('tasks').selectAll()
type Query = ReturnType<typeof tasks>

/** The tasks that a query picks, oldest first. */
export async function selectTasks(db: Db, pick: (query: Query) => Query): Promise<TaskRecord[]> {
  return (await pick(tasks(db)).orderBy('seq').execute()).map(fromRow)
}

/** The newest tasks that a query picks, newest first. */
export async function newestTasks(db: Db, limit: number, pick: (query: Query) => Query): Promise<TaskRecord[]> {
  return (await pick(tasks(db)).orderBy('seq', 'desc').limit(limit).execute()).map(fromRow)
}

export const openTasks = (db: Db) =>
  selectTasks(db, (query) => query.where('state', 'in', ['working', 'needs-you', 'review']))

export const tasksOfRuns = (db: Db, runs: { taskId: string }[]) =>
  selectTasks(db, (query) => query.where('id', 'in', [...new Set(runs.map(({ taskId }) => taskId))]))

export async function getTask(db: Db, id: string): Promise<TaskRecord> {
  const row = await tasks(db).where('id', '=', id).executeTakeFirst()
  if (!row) throw new ProblemError('noSuchTask', { id })
  return fromRow(row)
}

export async function insertTask({ db, emit }: Tx, draft: Omit<TaskRecord, 'seq'>): Promise<TaskRecord> {
  const { seq } = await db.insertInto('tasks').values(toRow(draft)).returning('seq').executeTakeFirstOrThrow()
  const task = { ...draft, seq }
  emit({ type: 'task', task: toTask(task) })
  return task
}

const hasEnded = ({ pull }: TaskRecord) => pull?.state === 'merged' || pull?.state === 'closed'

/** Whether it has work that is neither merged nor closed. */
export const hasOpenChange = (task: TaskRecord): boolean =>
  task.change !== null && !task.closed && (!hasEnded(task) || hasUnpushed(task))

const isRevived = (before: TaskRecord, after: TaskRecord) =>
  after.change?.saved !== before.change?.saved ||
  after.change?.pushed !== before.change?.pushed ||
  (hasEnded(before) && !hasEnded(after))

async function stateOf(db: Db, task: TaskRecord): Promise<TaskState> {
  const runs = await db.selectFrom('runs').select(['id', 'step']).where('taskId', '=', task.id).execute()
  const requests = await db.selectFrom('requests').select('data').execute()
  const asking = new Set(requests.map(({ data }) => JSON.parse(data).runId))
  if (runs.some(({ id }) => asking.has(id))) return 'needs-you'
  if (task.driver || runs.some(({ step }) => step !== 'ended')) return 'working'
  return hasOpenChange(task) ? 'review' : 'done'
}

/** Applies a change to the task as it is stored now. Its state follows from its runs, their requests and its work. */
export async function updateTask(
  { db, now, emit }: Tx,
  id: string,
  change: Partial<Omit<TaskRecord, 'state'>> = {},
): Promise<TaskRecord> {
  const before = await getTask(db, id)
  const changed = { ...before, ...change }
  if (before.closed && isRevived(before, changed)) changed.closed = undefined
  changed.state = await stateOf(db, changed)
  if (changed.state === 'done') Object.assign(changed, { grants: [], updateDue: undefined })
  if (JSON.stringify(changed) === JSON.stringify(before)) return before
  const { seq, ...task } = { ...changed, updatedAt: now }
  const { state, worktree, data } = toRow(task)
  await db.updateTable('tasks').set({ state, worktree, data }).where('id', '=', id).execute()
  emit({ type: 'task', task: toTask({ ...task, seq }) })
  return { ...task, seq }
}

/** Follows an edit or a deletion of a run's mention, if that is its task's first request. */
export async function updateRequest(tx: Tx, run: Pick<Run, 'taskId' | 'mentionId' | 'excerpt'>): Promise<void> {
  const { id, mentionId } = await getTask(tx.db, run.taskId)
  if (mentionId === run.mentionId) await updateTask(tx, id, { request: run.excerpt })
}

/** Brings a task's state up to date after a request of one of its runs has come or gone. */
export async function updateTaskOfRun(tx: Tx, runId: string | null): Promise<void> {
  const run = runId && (await tx.db.selectFrom('runs').select('taskId').where('id', '=', runId).executeTakeFirst())
  if (run) await updateTask(tx, run.taskId)
}
