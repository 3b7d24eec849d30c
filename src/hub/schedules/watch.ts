import type { Change } from '../../protocol/live.ts'
import type { Schedule } from '../../protocol/schedule.ts'
import type { Hub } from '../core/hub.ts'
import { listSchedules, saveSchedule } from '../records/schedules.ts'
import type { Db, Tx } from '../store/store.ts'
import { causeToPause, pauseSchedule } from './pause.ts'
import { obstacleToPost, outcomeOf, postScheduled, settle } from './run.ts'
import { nextTimes } from './times.ts'

/** Timers do not advance while the machine sleeps, so none is longer than this. */
const LOOK_MS = 30_000
/** A time counts as missed once it is this long past. */
const LATE_MS = 2 * LOOK_MS

const dueAt = ({ next }: Schedule) => next[0] ?? Infinity

/** The message, its runs and the next times are one transaction, so a crash neither loses a time nor repeats it. */
async function advance(hub: Hub, tx: Tx, stored: Schedule): Promise<unknown> {
  const settled = await settle(tx, stored)
  if (settled.paused) return
  const cause = await causeToPause(tx.db, settled)
  if (cause) return pauseSchedule(tx, settled, cause)
  const at = dueAt(settled)
  if (at > tx.now) return
  // Counted from now, so that however many times were missed, it runs once.
  const schedule = { ...settled, next: nextTimes(settled, tx.now) }
  const problem = await obstacleToPost(tx.db, schedule)
  if (problem) return saveSchedule(tx, { ...schedule, skipped: { at, problem } })
  return postScheduled(hub, tx, schedule, tx.now - at > LATE_MS ? at : null)
}

async function hasNews(db: Db, schedule: Schedule, now: number): Promise<boolean> {
  const { last, paused } = schedule
  if (last?.outcome === 'running' && (await outcomeOf(db, last)) !== 'running') return true
  return !paused && (dueAt(schedule) <= now || (await causeToPause(db, schedule)) !== null)
}

/** The channel whose schedules a change may settle or pause. */
function channelOf(change: Change): string | null {
  if (change.type === 'run') return change.run.step === 'ended' ? change.run.channelId : null
  if (change.type === 'channel') return change.channel.id
  return change.type === 'agent-removed' || change.type === 'request-closed' ? change.channelId : null
}

/** Posts each schedule at its times, and follows what comes of that. With none to wait for it has no timer. */
export function watchSchedules(hub: Hub) {
  const { store, feed, clock, log } = hub
  let cancel = () => {}
  let closed = false
  let looking = Promise.resolve()

  async function review(schedule: Schedule): Promise<void> {
    if (!(await hasNews(store.db, schedule, clock.now()))) return
    await store.write(async (tx) => {
      const [stored] = await listSchedules(tx.db, { id: schedule.id })
      if (stored) await advance(hub, tx, stored)
    })
  }

  /** Reviews the schedules that are due or picked, and gives the next time of any. A review that changes one leads here again. */
  async function reviewAll(picks?: (schedule: Schedule) => boolean): Promise<number> {
    let next = Infinity
    for (const schedule of await listSchedules(store.db)) {
      const isDue = dueAt(schedule) <= clock.now()
      if (isDue || picks?.(schedule)) await review(schedule).catch(log)
      // One whose review has failed, as on a full disk, is tried again at the next look.
      next = Math.min(next, isDue ? clock.now() + LOOK_MS : dueAt(schedule))
    }
    return next
  }

  function look(picks?: (schedule: Schedule) => boolean): void {
    looking = looking.then(async () => {
      const next = await reviewAll(picks).catch((error: unknown) => {
        log(error)
        return clock.now() + LOOK_MS
      })
      cancel()
      if (next < Infinity && !closed) cancel = clock.after(Math.min(next - clock.now(), LOOK_MS), () => look())
    })
  }

  const unsubscribe = feed.subscribe(({ changes }) => {
    const channelIds = changes.flatMap((change) => channelOf(change) ?? [])
    if (channelIds.length > 0 || changes.some(({ type }) => type === 'schedule'))
      look(({ channelId }) => channelIds.includes(channelId))
  })
  look(() => true)
  return {
    close() {
      closed = true
      unsubscribe()
      cancel()
    },
  }
}
