import type { TaskStart } from '../../protocol/branch-shapes.ts'
import { pullNamedBy } from '../../protocol/branches.ts'
import { isUndecided, isWithheld } from '../../protocol/comparison.ts'
import type { Agent, Channel, Message } from '../../protocol/model.ts'
import { findResident } from '../records/open-sessions.ts'
import { newestRuns, ofSeat, type RunRecord, selectRuns } from '../records/runs.ts'
import { getTask, openTasks, type TaskRecord, tasksOfRuns } from '../records/tasks.ts'
import type { Db } from '../store/store.ts'

export interface Address {
  channel: Channel
  agent: Agent
  /** The root of the mention's thread. */
  root?: Message
  /** The task that it is about, whatever its thread. */
  taskId?: string
  /** An explicit base or branch to continue, which overrides its thread. */
  start?: TaskStart
}

/** The runs that a thread is about: those that its root woke or came from, and those woken in it. */
const runsOfThread = (db: Db, root: Message) =>
  selectRuns(db, (query) =>
    query.where((eb) =>
      eb.or([eb('mentionId', '=', root.id), eb('threadId', '=', root.id), eb('id', '=', root.runId ?? '')]),
    ),
  )

/** A closed pull request can be reopened, so only a merge ends a task for good. */
export const canGoOn = (task: TaskRecord, channel: Channel) =>
  task.repo === channel.repo && task.pull?.state !== 'merged'

/**
 * A thread has several tasks if its root woke several agents. One with work comes first, then the agent's own. In a
 * comparison the agent keeps to its own until one is chosen.
 */
async function taskOfThread(db: Db, { channel, agent }: Address, root: Message): Promise<TaskRecord | undefined> {
  const runs = await runsOfThread(db, root)
  const isPassedOver = (task: TaskRecord) => task.comparison?.id === root.id && !isUndecided(task) && isWithheld(task)
  const tasks = (await tasksOfRuns(db, runs)).filter((task) => canGoOn(task, channel) && !isPassedOver(task))
  const isOwn = ({ id, comparison }: TaskRecord) =>
    comparison?.entries.some(({ taskId, handle }) => taskId === id && handle === agent.handle)
  const own = tasks.findLast((task) => isUndecided(task) && isOwn(task))
  if (own) return own
  const latest = (candidates: TaskRecord[]) => {
    const taskOf = (run?: RunRecord) => candidates.find(({ id }) => id === run?.taskId)
    const theirs = runs.filter(taskOf)
    return taskOf(theirs.findLast(({ agentId }) => agentId === agent.id) ?? theirs.at(-1))
  }
  return latest(tasks.filter(({ state, change }) => change || state !== 'done')) ?? latest(tasks)
}

/** A resident keeps its task from mention to mention, for as long as its session stays open. */
async function taskOfResident(db: Db, { channel, agent }: Address): Promise<TaskRecord | undefined> {
  const seat = { channelId: channel.id, agentId: agent.id }
  const [last] = await newestRuns(db, 1, ofSeat(seat))
  if (!last?.resident) return undefined
  const sessionToCome = last.step === 'queued' || last.step === 'preparing'
  const task = (sessionToCome || (await findResident(db, seat))) && (await getTask(db, last.taskId))
  return task && canGoOn(task, channel) && !isWithheld(task) ? task : undefined
}

/** The open task that has the branch or pull request to be continued, since two tasks must not push to one. */
async function taskOn(db: Db, channel: Channel, { from }: TaskStart): Promise<TaskRecord | undefined> {
  if (!from) return undefined
  const pull = pullNamedBy(from)
  const isNamed = ({ change, start }: TaskRecord) => {
    const { branch, pullRequest } = change ?? start?.found ?? {}
    if (!branch) return start?.from === from
    if (!pull) return branch === from && !start?.found?.isStrangers
    return pull.url ? pull.url.toLowerCase() === pullRequest?.url.toLowerCase() : pull.number === pullRequest?.number
  }
  return (await openTasks(db)).find((task) => task.channelId === channel.id && canGoOn(task, channel) && isNamed(task))
}

/** The task that a mention continues, if any. */
export async function taskToContinue(db: Db, address: Address): Promise<TaskRecord | undefined> {
  const { channel, agent, root, taskId } = address
  const named = taskId && (await getTask(db, taskId))
  if (named && canGoOn(named, channel)) return named
  if (address.start) return taskOn(db, channel, address.start)
  const ofThread = root && (await taskOfThread(db, address, root))
  const hasWork = ofThread && (ofThread.change || ofThread.state !== 'done')
  return hasWork || agent.memory !== 'resident' ? ofThread : ((await taskOfResident(db, address)) ?? ofThread)
}
