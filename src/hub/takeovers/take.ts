import type { Channel } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Driver, Tool } from '../../protocol/takeover.ts'
import type { PersonPrincipal } from '../access.ts'
import { boundAgent } from '../agents/bounds.ts'
import type { Hub } from '../core/hub.ts'
import { getAgent } from '../records/agents.ts'
import { channelFor, sourceOf } from '../records/channels.ts'
import { conversationOf } from '../records/conversations.ts'
import { listOpenSessions } from '../records/open-sessions.ts'
import { getPerson } from '../records/people.ts'
import { getRun, type RunRecord, runsOfTask } from '../records/runs.ts'
import { changeSession } from '../records/sessions.ts'
import { getTask, type TaskRecord, updateTask } from '../records/tasks.ts'
import { setupOf } from '../runs/prepare.ts'
import { remoteWorkOf } from '../runs/remote-work.ts'
import { stopRun } from '../runs/stop.ts'
import { runWhen } from '../runs/wait.ts'
import { closeSession } from '../sessions/close.ts'
import { type Db, newId, type Tx } from '../store/store.ts'
import { canGoOn } from '../tasks/choose.ts'
import { handBackIfLeft, isLive } from './hand-back.ts'

export interface Wish {
  id: string
  with: Tool
  /** The handle of one of the person's agents on the task. By default the one that worked last. */
  agent?: string
}

const isUnderWay = ({ step }: RunRecord) => step !== 'queued' && step !== 'ended'

/**
 * The run whose agent and machine the person will work with. Any reason to refuse is raised before a run is stopped.
 */
async function runToFollow({ hosts }: Hub, db: Db, me: PersonPrincipal, task: TaskRecord, wish: Wish) {
  const { driver } = task
  if (driver && (driver.personId !== me.id || driver.step === 'saving'))
    throw new ProblemError('taskTaken', { name: (await getPerson(db, driver.personId)).name })
  const runs = await runsOfTask(db, task.id)
  const mine = runs.filter(({ ownerId, handle }) => ownerId === me.id && handle === (wish.agent ?? handle))
  const run = driver ? await getRun(db, driver.runId) : (mine.findLast(({ startedAt }) => startedAt) ?? mine.at(-1))
  if (!run) throw new ProblemError('taskNotYours')
  if (wish.with === 'terminal' && run.provider === 'acp')
    throw new ProblemError('takeoverUnfit', { handle: run.handle })
  for (const { hostId } of [run, ...runs.filter(isUnderWay)]) hosts.commands(hostId)
  const { name, summaries } = hosts.get(run.hostId)
  if (wish.with !== 'editor' && !summaries) throw new ProblemError('summariesOff', { name })
  return run
}

/** Makes the person the task's driver, and stops the run that is under way. */
async function begin(hub: Hub, tx: Tx, me: PersonPrincipal, wish: Wish) {
  const task = await getTask(tx.db, wish.id)
  const channel = await channelFor(tx.db, me, 'post', task.channelId)
  if (channel.archived) throw new ProblemError('channelArchived', { name: channel.name })
  if (!task.driver && !canGoOn(task, channel)) throw new ProblemError('taskOver')
  const run = await runToFollow(hub, tx.db, me, task, wish)
  const blank = { step: 'taking', terminal: null, shell: null, editor: false, since: tx.now } as const
  const driver: Driver = task.driver ?? {
    ...blank,
    id: newId('take'),
    personId: me.id,
    runId: run.id,
    hostId: run.hostId,
  }
  const opened =
    wish.with === 'editor' || (await isLive(tx.db, driver[wish.with]))
      ? driver
      : { ...driver, [wish.with]: newId('ses') }
  await updateTask(tx, task.id, { driver: opened })
  const { name } = await getPerson(tx.db, me.id)
  const stopping = (await runsOfTask(tx.db, task.id)).filter(isUnderWay)
  for (const { id, handle } of stopping) await stopRun(hub, tx, id, { code: 'takenOver', params: { name, handle } })
  return { channel, driver: opened, stopping }
}

/** What the agent would be started with if its owner mentioned it now, with the conversation that it would have. */
async function specOf(hub: Hub, channel: Channel, task: TaskRecord, run: RunRecord) {
  const { db } = hub.store
  const seated = await getAgent(db, channel, run.handle)
  const agent = boundAgent(seated, channel, { askedBy: [run.ownerId], wokenBy: null }, [])
  const kept = conversationOf(task, agent.id, true)
  const isResidents = run.resident && run.trusted && !kept?.fromPerson
  // A resident takes its conversation along to its next task.
  const hasMovedOn = isResidents && (await listOpenSessions(db)).some(({ id }) => id === run.sessionId)
  const resume = hasMovedOn ? undefined : (isResidents ? run.session : kept)?.providerSessionId
  return { ...setupOf(channel, agent, run.choice).spec, resume: resume ?? undefined }
}

async function open(hub: Hub, wish: Wish, { channel, driver, stopping }: Awaited<ReturnType<typeof begin>>) {
  const { db, write } = hub.store
  for (const { id } of stopping) await runWhen(hub, id, ({ step }) => step === 'ended')
  const task = await getTask(db, wish.id)
  for (const resident of await listOpenSessions(db)) {
    if (resident.worktree === task.worktree && resident.idleSince !== null) await closeSession(hub, resident)
  }
  const run = await getRun(db, driver.runId)
  const { remoteWork, warning } = await remoteWorkOf(db, run)
  if (warning) throw new ProblemError('taskElsewhere')
  const sessionId = wish.with === 'editor' ? null : driver[wish.with]
  const spec = wish.with === 'terminal' ? await specOf(hub, channel, task, run) : undefined
  const { worktree, cwd } = await hub.hosts.commands(run.hostId).takeOver({
    takeoverId: driver.id,
    taskId: task.id,
    handle: run.handle,
    source: { ...sourceOf(channel, run.ownerId), taskBase: task.start?.base },
    remoteWork,
    session: sessionId ? { id: sessionId, provider: run.provider, spec } : undefined,
  })
  return write(async (tx) => {
    // A plain shell is not shown in the village.
    if (sessionId && wish.with === 'shell') await changeSession(tx, sessionId, () => ({ hidden: true }))
    const driving: Driver = { ...driver, step: 'driving', editor: driver.editor || wish.with === 'editor' }
    return { task: await updateTask(tx, task.id, { driver: driving, worktree }), folder: cwd, sessionId }
  })
}

/** Gives a task to a person, and opens the tool that they chose. If that is already open, it is returned as it is. */
export const takeOver = (hub: Hub, me: PersonPrincipal, wish: Wish) =>
  hub.locks(wish.id, async () => {
    const begun = await hub.store.write((tx) => begin(hub, tx, me, wish))
    return open(hub, wish, begun).catch(async (error: unknown) => {
      await handBackIfLeft(hub, wish.id).catch(() => {})
      throw error
    })
  })
