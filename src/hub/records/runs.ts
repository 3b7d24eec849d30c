import type { Selectable } from 'kysely'
import type { Allowance } from '../../protocol/allowance.ts'
import type { Message, Run, RunState } from '../../protocol/model.ts'
import type { SetupItem } from '../../protocol/own-setup.ts'
import { type Problem, ProblemError } from '../../protocol/problem.ts'
import type { Usage } from '../../protocol/session-events.ts'
import { oneLine } from '../../protocol/text.ts'
import type { Principal } from '../access.ts'
import type { Tables } from '../store/schema.ts'
import type { Db, Tx } from '../store/store.ts'
import { channelFor } from './channels.ts'
import { updateTask } from './tasks.ts'

const EXCERPT_CHARACTERS = 120

export const excerptOf = (text: string): string => oneLine(text.slice(0, 2000), EXCERPT_CHARACTERS)

/** What the hub records of a run besides what clients see: all that it needs to go on after a restart. */
interface Progress {
  resident: boolean
  /** What its session took of its owner's set-up, which only they may see. */
  loaded?: SetupItem[]
  /** The hosts that its session was allowed on request, in this run or an earlier one. */
  approvedHosts?: string[]
  /** A block of untrusted data that goes with the mention. */
  material: string | null
  /**
   * What the provider has signalled since the prompt: it has not begun, is working, is waiting for background work, or
   * has finished.
   */
  turn: 'pending' | 'working' | 'waiting' | 'over'
  /** The ids of its running background commands, and the background work that has ended since the agent's last turn. */
  background?: { running: string[]; unheard: string[] }
  /**
   * The latest prompt that told the agent to continue. After the one marked `last`, the run no longer waits for
   * background work.
   */
  reminder?: { number: number; text: string; last: boolean }
  /** Set if it goes on in an earlier run's conversation. With `newBrief`, the agent has to be told its brief again. */
  resumed?: { newBrief: boolean }
  /** That conversation could not be resumed, so it has started a new one. */
  anew?: boolean
  /** Its CLI failed to open that conversation, and has been tried a second time. */
  reopened?: boolean
  /** The model has said or done something. */
  answered?: boolean
  /** The ids of the runs that steer it, whose messages have not been sent yet, and not been read yet. */
  unsent?: string[]
  unread?: string[]
  /** The collisions that its agent has been told of, and each of their files. */
  toldConflicts?: string[]
  /** What the agent said after its last tool call. */
  closingText: string | null
  /** What its CLI last said is left of its owner's subscription. */
  allowance?: Pick<Allowance, 'at' | 'windows'>
  /** The agent's name for its change. */
  title: string | null
  /** Its description for the pull request. */
  body?: string
  /** Why it is being stopped, and whether a resident's session may stay open. */
  stop: { reason: Problem; keepSession: boolean } | null
  /** The session's totals before this run, for a resident. */
  before: { usage: Usage | null; toolCount: number }
  outcome: Extract<RunState, 'done' | 'failed' | 'stopped'> | null
}

export type RunRecord = Omit<Run, 'state' | 'stopping'> & Progress

function stateOf({ step, outcome, session, steering }: RunRecord): RunState {
  if (step === 'queued') return steering && steering.receipt !== 'held' ? 'running' : 'queued'
  if (step === 'ended' && outcome) return outcome
  return session?.requests.length ? 'waiting' : 'running'
}

export function toRun(record: RunRecord): Run {
  const { resident, material, turn, background, reminder, closingText, title, stop, before, outcome, ...rest } = record
  const {
    body,
    resumed,
    anew,
    reopened,
    answered,
    unsent,
    unread,
    loaded,
    approvedHosts,
    allowance,
    toldConflicts,
    ...run
  } = rest
  return { ...run, state: stateOf(record), stopping: stop !== null && run.step !== 'ended' }
}

function toRow(run: Omit<RunRecord, 'seq'>) {
  const { id, channelId, agentId, ownerId, mentionId, threadId, taskId, step, ...data } = run
  return { id, channelId, agentId, ownerId, mentionId, threadId, taskId, step, data: JSON.stringify(data) }
}

const fromRow = ({ data, ...columns }: Selectable<Tables['runs']>): RunRecord => ({ ...JSON.parse(data), ...columns })

const runs = (db: Db) => db.selectFrom('runs').selectAll()
type Query = ReturnType<typeof runs>

/** The runs that a query picks, oldest first. */
export async function selectRuns(db: Db, pick: (query: Query) => Query): Promise<RunRecord[]> {
  return (await pick(runs(db)).orderBy('seq').execute()).map(fromRow)
}

/** The newest runs that a query picks, newest first. */
export async function newestRuns(db: Db, limit: number, pick: (query: Query) => Query): Promise<RunRecord[]> {
  return (await pick(runs(db)).orderBy('seq', 'desc').limit(limit).execute()).map(fromRow)
}

/** Picks the runs of one agent in one channel. */
export const ofSeat =
  ({ channelId, agentId }: Pick<Run, 'channelId' | 'agentId'>) =>
  (query: Query) =>
    query.where('channelId', '=', channelId).where('agentId', '=', agentId)

export const openRuns = (db: Db) =>
  selectRuns(db, (query) => query.where('step', 'in', ['queued', 'preparing', 'working', 'publishing']))

export const runsById = (db: Db, ids: string[]) => selectRuns(db, (query) => query.where('id', 'in', ids))

export const runsOfTask = (db: Db, taskId: string) => selectRuns(db, (query) => query.where('taskId', '=', taskId))

/** The open runs whose mentions steer this run. */
export async function runsSteering(db: Db, { id, taskId }: Pick<Run, 'id' | 'taskId'>): Promise<RunRecord[]> {
  const queued = await selectRuns(db, (query) => query.where('taskId', '=', taskId).where('step', '=', 'queued'))
  return queued.filter(({ steering }) => steering?.runId === id)
}

/** The runs that these messages woke or came from. */
export function runsOfMessages(db: Db, messages: Message[]): Promise<RunRecord[]> {
  const mentionIds = messages.map(({ id }) => id)
  const runIds = messages.flatMap(({ runId }) => runId ?? [])
  return selectRuns(db, (query) =>
    query.where((eb) => eb.or([eb('mentionId', 'in', mentionIds), eb('id', 'in', runIds)])),
  )
}

export async function getRun(db: Db, id: string): Promise<RunRecord> {
  const row = await runs(db).where('id', '=', id).executeTakeFirst()
  if (!row) throw new ProblemError('noSuchRun', { id })
  return fromRow(row)
}

/** A run in a channel that the principal may act on. */
export async function runFor(db: Db, principal: Principal, to: 'read' | 'post', id: string): Promise<RunRecord> {
  const run = await getRun(db, id)
  await channelFor(db, principal, to, run.channelId)
  return run
}

export async function insertRun(tx: Tx, draft: Omit<RunRecord, 'seq'>): Promise<RunRecord> {
  const { db, emit } = tx
  const { seq } = await db.insertInto('runs').values(toRow(draft)).returning('seq').executeTakeFirstOrThrow()
  const run = { ...draft, seq }
  emit({ type: 'run', run: toRun(run) })
  await updateTask(tx, run.taskId)
  return run
}

/** Applies a change to the run as it is stored now, so that it never undoes another writer's. */
export async function updateRun(tx: Tx, id: string, change: Partial<RunRecord>): Promise<RunRecord> {
  const { db, emit } = tx
  const { seq, ...run } = { ...(await getRun(db, id)), ...(change.step && { setup: undefined }), ...change }
  const { step, data } = toRow(run)
  await db.updateTable('runs').set({ step, data }).where('id', '=', id).execute()
  emit({ type: 'run', run: toRun({ ...run, seq }) })
  if (change.step === 'ended') await updateTask(tx, run.taskId)
  return { ...run, seq }
}
