import { type Problem, toProblem } from '../../protocol/problem.ts'
import type { Driver } from '../../protocol/takeover.ts'
import { isOffline } from '../core/hosts.ts'
import type { Hub } from '../core/hub.ts'
import { getChannel } from '../records/channels.ts'
import { continueFrom } from '../records/conversations.ts'
import { addNotice } from '../records/messages.ts'
import { getPerson } from '../records/people.ts'
import { getRun } from '../records/runs.ts'
import { findSession } from '../records/sessions.ts'
import { getTask, openTasks, type TaskRecord, updateTask } from '../records/tasks.ts'
import { schedule } from '../runs/queue.ts'
import { replyPlaceOf } from '../runs/reply.ts'
import type { Db } from '../store/store.ts'
import { saveHandEdits } from '../tasks/hand-edits.ts'
import { releaseWorktree } from '../tasks/worktrees.ts'

export async function isLive(db: Db, sessionId: string | null): Promise<boolean> {
  const session = sessionId && (await findSession(db, sessionId))
  return Boolean(session && session.state.activity !== 'exited')
}

/** Ends the driver's sessions and saves the folder. Returns the notices to post in the thread. */
async function save(hub: Hub, driver: Driver): Promise<Problem[]> {
  const { db, write } = hub.store
  const run = await getRun(db, driver.runId)
  const conversation = await hub.hosts.commands(driver.hostId).endTakeover({ takeoverId: driver.id })
  if (conversation) await write((tx) => continueFrom(tx, run, conversation))
  try {
    const { hasEdits, notes } = await saveHandEdits(hub, run, driver.id)
    const { name } = await getPerson(db, driver.personId)
    return hasEdits ? [{ code: 'handedBack', params: { name } }, ...notes] : notes
  } catch (error) {
    if (isOffline(error)) throw error
    // The files stay in the folder, and the task's next run saves them before it starts.
    return [toProblem(error)]
  }
}

/**
 * Each part is safe to repeat, and an offline machine does them when it reconnects. The caller holds the task's lock.
 */
async function release(hub: Hub, taskId: string): Promise<void> {
  const { db, write } = hub.store
  const { driver } = await getTask(db, taskId)
  if (!driver) return
  await write((tx) => updateTask(tx, taskId, { driver: { ...driver, step: 'saving' } }))
  // A revoked host saves its work by itself.
  const notes = hub.hosts.isRevoked(driver.hostId) ? [] : await save(hub, driver)
  const { worktree } = await write(async (tx) => {
    const place = { ...replyPlaceOf(await getRun(tx.db, driver.runId)), progress: true }
    for (const note of notes) await addNotice(tx, place, note)
    const task = await updateTask(tx, taskId, { driver: null })
    await schedule(hub, tx)
    return task
  })
  if (worktree) await releaseWorktree(hub, driver.hostId, worktree)
}

/** Saves what a person did in a task, and lets its agents go on. A task that nobody has taken over is left alone. */
export const handBack = (hub: Hub, taskId: string) => hub.locks(taskId, () => release(hub, taskId))

/** Hands a task back if its driver has nothing open in it any more, or has left its channel. The caller holds the task's lock. */
export async function handBackIfLeft(hub: Hub, taskId: string): Promise<void> {
  const { db } = hub.store
  const { driver, channelId } = await getTask(db, taskId)
  if (!driver) return
  const { memberIds, lockedOutIds } = await getChannel(db, channelId)
  const isOpen = driver.editor || (await isLive(db, driver.terminal)) || (await isLive(db, driver.shell))
  const isThere = isOpen && [...memberIds, ...lockedOutIds].includes(driver.personId)
  if (!isThere || driver.step === 'saving' || hub.hosts.isRevoked(driver.hostId)) return release(hub, taskId)
  // A restart came between the session's start and its record here.
  await hub.store.write((tx) => updateTask(tx, taskId, { driver: { ...driver, step: 'driving' } }))
}

/** Looks at take-overs when their machine connects, is revoked or ends a terminal, and when their channel changes. */
export function watchTakeovers(hub: Hub) {
  async function check(picks: (task: TaskRecord) => boolean): Promise<void> {
    const taken = (await openTasks(hub.store.db)).filter((task) => task.driver && picks(task))
    await Promise.all(taken.map(({ id }) => hub.locks(id, () => handBackIfLeft(hub, id))))
  }
  const soon = (picks: (task: TaskRecord) => boolean) =>
    check(picks).catch((error: unknown) => isOffline(error) || hub.log(error))
  const soonOn = (hostId: string) => soon(({ driver }) => driver?.hostId === hostId)
  const close = hub.feed.subscribe(({ changes }) => {
    for (const change of changes) {
      if (change.type === 'host' && change.host.connected) void soonOn(change.host.id)
      else if (change.type === 'host-removed') void soonOn(change.id)
      else if (change.type === 'channel') void soon(({ channelId }) => channelId === change.channel.id)
      else if (change.type === 'buddy' && change.buddy.kind === 'terminal' && change.buddy.state.activity === 'exited')
        void soonOn(change.buddy.hostId)
    }
  })
  return { close }
}
