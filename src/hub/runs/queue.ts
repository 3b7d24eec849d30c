import type { Agent, Channel, Message } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { oneLine } from '../../protocol/text.ts'
import { dismissFailure } from '../desk/mirror.ts'
import { listRequests } from '../desk/requests.ts'
import type { Hub } from '../hub.ts'
import { countTurn } from '../rooms/turns.ts'
import { findResident } from '../sessions/records.ts'
import { type Db, newId, type Tx } from '../store/store.ts'
import { getRun, insertRun, newestRuns, ofSeat, openRuns, type RunRecord, selectRuns, updateRun } from './records.ts'

const EXCERPT_CHARACTERS = 120

export const excerptOf = (text: string): string => oneLine(text.slice(0, 2000), EXCERPT_CHARACTERS)

interface Wake {
  channel: Channel
  agent: Agent
  mention: Message
  /** The root of the mention's thread. */
  root?: Message
  /** The run whose branch this one goes on with. */
  after?: RunRecord
  askedBy: string[]
  wokenBy?: RunRecord['wokenBy']
  /** A block of untrusted data that goes with the mention, such as a review. */
  material?: string | null
}

/** The runs that a thread is about: those that its root woke or came from, and those woken in it. */
const runsOfThread = (db: Db, root: Message) =>
  selectRuns(db, (query) =>
    query.where((eb) =>
      eb.or([eb('mentionId', '=', root.id), eb('threadId', '=', root.id), eb('id', '=', root.runId ?? '')]),
    ),
  )

/** The earlier run whose branch this one continues, if any. */
export async function predecessor(
  db: Db,
  { channel, agent, root, after }: Pick<Wake, 'channel' | 'agent' | 'root' | 'after'>,
): Promise<RunRecord | undefined> {
  const here = (run: RunRecord) => run.repo === channel.repo
  if (after && here(after)) return after
  const thread = root ? (await runsOfThread(db, root)).filter(here) : []
  const withBranch = thread.filter((run) => run.step !== 'ended' || run.branch)
  const inThread = withBranch.findLast((run) => run.agentId === agent.id) ?? withBranch.at(-1)
  if (inThread || agent.memory !== 'resident') return inThread

  const seat = { channelId: channel.id, agentId: agent.id }
  const [last] = await newestRuns(db, 1, ofSeat(seat))
  if (!last?.resident || !here(last)) return undefined
  const sessionToCome = last.step === 'queued' || last.step === 'preparing'
  return sessionToCome || (await findResident(db, seat)) ? last : undefined
}

export async function enqueue(tx: Tx, wake: Wake): Promise<RunRecord> {
  const { channel, agent, mention } = wake
  if (channel.halt) throw new ProblemError('roomStopped', { name: channel.name })
  await countTurn(tx, channel.id)
  return insertRun(tx, {
    id: newId('run'),
    channelId: channel.id,
    agentId: agent.id,
    handle: agent.handle,
    provider: agent.provider,
    ownerId: agent.ownerId,
    hostId: agent.hostId,
    resident: agent.memory === 'resident',
    repo: channel.repo,
    taskId: (await predecessor(tx.db, wake))?.taskId ?? newId('task'),
    mentionId: mention.id,
    wokenBy: wake.wokenBy ?? null,
    askedBy: [...new Set(wake.askedBy)],
    material: wake.material ?? null,
    permissions: null,
    to: [],
    pull: null,
    threadId: mention.threadId,
    excerpt: excerptOf(mention.text),
    createdAt: tx.now,
    step: 'queued',
    turn: 'pending',
    before: { usage: null, toolCount: 0 },
    entryCount: 0,
    proposals: [],
    queuedBehind: null,
    startedAt: null,
    endedAt: null,
    branch: null,
    worktree: null,
    base: null,
    warning: null,
    sessionId: null,
    session: null,
    closingText: null,
    title: null,
    replyId: null,
    stop: null,
    outcome: null,
    publication: null,
    problem: null,
  })
}

/** Runs on one branch, in one thread or of one resident take turns. */
const takeTurns = (a: RunRecord, b: RunRecord) =>
  a.taskId === b.taskId ||
  (a.threadId !== null && a.threadId === b.threadId) ||
  ((a.resident || b.resident) && a.agentId === b.agentId && a.channelId === b.channelId)

/** A failure leaves the desk when its work is taken up again. */
async function clearFailures(tx: Tx, run: RunRecord): Promise<void> {
  for (const request of await listRequests(tx.db)) {
    if (request.kind !== 'failure' || !request.runId) continue
    if (takeTurns(await getRun(tx.db, request.runId), run)) await dismissFailure(tx, request)
  }
}

/** Lets every queued run start whose turn has come, and tells the others what they wait for. */
export async function schedule({ hosts, settings }: Hub, tx: Tx): Promise<void> {
  const open = await openRuns(tx.db)
  const active = open.filter(({ step }) => step !== 'queued')
  for (const [index, run] of open.entries()) {
    if (run.step !== 'queued') continue
    const queuedBehind = open.slice(0, index).findLast((earlier) => takeTurns(earlier, run))?.id ?? null
    const hasRoom = active.filter(({ hostId }) => hostId === run.hostId).length < settings.maxRuns
    if (!queuedBehind && hasRoom && hosts.isConnected(run.hostId)) {
      await clearFailures(tx, run)
      active.push(await updateRun(tx, run.id, { step: 'preparing', startedAt: tx.now, queuedBehind }))
    } else if (queuedBehind !== run.queuedBehind) {
      await updateRun(tx, run.id, { queuedBehind })
    }
  }
}
