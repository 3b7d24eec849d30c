import type { Channel, Message } from '../../protocol/model.ts'
import type { ModelChoice } from '../../protocol/own-setup.ts'
import { errorOf, type Problem } from '../../protocol/problem.ts'
import type { Hub } from '../core/hub.ts'
import { excerptOf, getRun, insertRun, type RunRecord } from '../records/runs.ts'
import { insertTask } from '../records/tasks.ts'
import { countTurn, turnsIn } from '../records/turns.ts'
import { type Db, newId, type Tx } from '../store/store.ts'
import { type Address, taskToContinue } from '../tasks/choose.ts'
import { comparisonOf, saveComparison } from '../tasks/comparison.ts'
import { choiceFor, invocationOf } from './choice.ts'
import { schedule } from './queue.ts'
import { joinRunUnderWay } from './steering.ts'

/** Who or what asks for work: a person by a message or a click, an agent by its reply, a forge by a check or review. */
type Source = 'person' | 'agent' | 'forge'

interface Input extends Address {
  source: Source
  mention: Message
  /** The ids of all the people whose messages led to it, directly or through agents. */
  askedBy: string[]
  wokenBy?: RunRecord['wokenBy']
  /** It is to present a plan, and change nothing until that is approved. */
  planning?: boolean
  /** A block of untrusted data that goes with the mention, such as a review. */
  material?: string | null
  /** Work that a host has copied from a session already, under these ids. Its run has ended from the start. */
  adopted?: { runId: string; taskId: string }
  /** It goes into the turn that its agent has under way in the task, if it may. */
  steers?: boolean
  choice?: ModelChoice
  /** Its task is one of a comparison, with those of the other agents that the mention wakes. */
  compare?: boolean
}

/** Why a channel takes no work from this source now. Only a person gets past the limit on agents' turns. */
export async function obstacleTo(db: Db, channel: Channel, source: Source): Promise<Problem | null> {
  const params = { name: channel.name }
  if (channel.archived) return { code: 'channelArchived', params }
  if (channel.halt) return { code: 'roomStopped', params }
  if (source === 'person' || channel.turnLimit === null) return null
  const turns = await turnsIn(db, channel.id)
  return turns < channel.turnLimit ? null : { code: 'turnLimitReached', params: { turns } }
}

const UNSTARTED = {
  step: 'queued',
  turn: 'pending',
  permissions: null,
  to: [],
  pull: null,
  before: { usage: null, toolCount: 0 },
  entryCount: 0,
  proposals: [],
  notes: [],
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
} satisfies Partial<RunRecord>

/** All work enters here. It creates a run, on the task that the input continues or on a new one, and queues it. */
export async function submit(hub: Hub, tx: Tx, input: Input): Promise<RunRecord> {
  const { channel, agent, mention } = input
  const obstacle: Problem | null = mention.deletedAt
    ? { code: 'messageDeleted' }
    : await obstacleTo(tx.db, channel, input.source)
  if (obstacle) throw errorOf(obstacle)
  await countTurn(tx, channel.id)

  const id = input.adopted?.runId ?? newId('run')
  const { handle, ownerId, hostId } = agent
  const common = { channelId: channel.id, mentionId: mention.id, handle, ownerId, hostId, createdAt: tx.now }
  const excerpt = excerptOf(mention.text)
  const comparison = await comparisonOf(tx.db, mention, input.compare)
  const isApart = input.adopted || (comparison && !input.taskId)
  const task =
    (isApart ? undefined : await taskToContinue(tx.db, input)) ??
    (await insertTask(tx, {
      ...common,
      id: input.adopted?.taskId ?? newId('task'),
      threadId: mention.threadId ?? mention.id,
      runId: id,
      repo: channel.repo,
      start: input.start,
      request: excerpt,
      title: null,
      state: 'working',
      worktree: null,
      change: null,
      held: false,
      driver: null,
      waitsForPublish: input.adopted !== undefined,
      grants: [],
      conversations: [],
      problem: null,
      pull: null,
      updatedAt: tx.now,
    }))
  const run = await insertRun(tx, {
    ...UNSTARTED,
    ...(input.adopted && { step: 'ended', outcome: 'done' }),
    ...common,
    id,
    excerpt,
    taskId: task.id,
    agentId: agent.id,
    provider: agent.provider,
    resident: agent.memory === 'resident',
    threadId: mention.threadId,
    wokenBy: input.wokenBy ?? null,
    askedBy: [...new Set(input.askedBy)],
    material: input.material ?? null,
    ...(input.planning && { planning: true }),
    choice: await choiceFor(tx.db, task.id, agent.id, input.choice),
  })
  if (comparison && task.runId === id)
    await saveComparison(tx, { ...comparison, entries: [...comparison.entries, { taskId: task.id, handle }] })
  // Another model, or a skill, needs a turn of its own.
  if (input.steers && !input.choice && !invocationOf(mention, agent)) await joinRunUnderWay(hub, tx, run)
  await schedule(hub, tx)
  return getRun(tx.db, id)
}
