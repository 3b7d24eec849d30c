import type { Hub } from '../core/hub.ts'
import { getRun, type RunRecord, updateRun } from '../records/runs.ts'
import { addEntries } from '../records/transcripts.ts'
import type { Tx } from '../store/store.ts'
import { dataLine } from './context.ts'
import { runWhen } from './wait.ts'

/**
 * When background work ends, Claude Code continues by itself, and gets this long to do so. Codex has to be prompted.
 */
const WAKE_MS = 1500

export const hasUnsent = ({ unsent = [] }: RunRecord) => unsent.length > 0

function reminderFor({ background, session, reminder }: RunRecord, minutes: number) {
  const number = (reminder?.number ?? 0) + 1
  if (background?.unheard.length) {
    const text = `This background work has ended: ${dataLine(background.unheard)}. Read its result, finish what you were asked, and reply with channel_post.`
    return { number, text, last: false }
  }
  const running = (session?.background ?? []).map(({ description }) => description)
  const text = `These background commands have not ended in ${minutes} min, and Thorp waits no longer: ${dataLine(running)}. Reply now with channel_post, and say what is unfinished.`
  return { number, text, last: true }
}

async function recordReminder(hub: Hub, tx: Tx, run: RunRecord): Promise<RunRecord> {
  const reminder = reminderFor(run, hub.settings.backgroundMinutes)
  const added = await addEntries(tx, run.id, tx.now, [{ type: 'prompt', text: reminder.text }])
  return updateRun(tx, run.id, {
    reminder,
    turn: 'pending',
    waitsUntil: undefined,
    closingText: null,
    entryCount: run.entryCount + added,
  })
}

/**
 * Waits through one pause for background work. It returns when the agent has continued, or the run is steered or
 * stopped. Otherwise it returns with a new `reminder` to send, because the work has ended without the agent noticing or
 * the time is up.
 */
export async function waitForBackground(hub: Hub, id: string): Promise<RunRecord> {
  const { waitsUntil, ...paused } = await hub.store.write(async (tx) => {
    const run = await getRun(tx.db, id)
    if (run.turn !== 'waiting' || run.waitsUntil) return run
    return updateRun(tx, id, { waitsUntil: tx.now + hub.settings.backgroundMinutes * 60_000 })
  })
  if (!waitsUntil) return paused
  const isOver = (run: RunRecord) => run.waitsUntil !== waitsUntil || run.stop !== null || hasUnsent(run)
  const hasNews = (run: RunRecord) => isOver(run) || Boolean(run.background?.unheard.length)
  await runWhen(hub, id, hasNews, { ms: waitsUntil - hub.clock.now() })
  await runWhen(hub, id, isOver, { ms: WAKE_MS })
  return hub.store.write(async (tx) => {
    const run = await getRun(tx.db, id)
    return isOver(run) ? run : recordReminder(hub, tx, run)
  })
}
