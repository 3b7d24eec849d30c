import { randomUUID } from 'node:crypto'
import type { Socket } from 'node:net'
import type { HostFrame, JournalEntry, KeyedFrame, RelayedCall } from '../../protocol/keeper.ts'
import type { Answer } from '../../protocol/session-events.ts'
import type { SessionState } from '../../protocol/session-state.ts'
import { checkAnswer } from '../providers/answers.ts'
import { readInside } from '../providers/read-inside.ts'
import { followJournal } from './journal.ts'
import { connectKeeper, onKeeperFrames, sweep } from './keeper-link.ts'
import type { CommonNote, Effect } from './replay.ts'

/** A keeper ends its child within seven seconds, so one that takes longer is stuck. */
const STOP_LIMIT_MS = 15_000

interface Options {
  dir: string
  keeperPath: string
  /** The only folder whose files a dialogue may read. */
  worktree: string
  dialogue: { next(entry: JournalEntry): { effects: Effect[] }; state(): SessionState }
  onGrowth(): void
  onCall(call: RelayedCall): void
}

export const report = (error: unknown) => console.error('A session failed:', error)

/** Keeps one session going: follows its journal, and has the keeper do what the dialogue asks for. */
export function createDriver<Note>({ dir, keeperPath, worktree, dialogue, onGrowth, onCall }: Options) {
  /** The keys that the journal shows as done, the effects not yet begun, and the frames not yet in the journal. */
  const done = new Set<string>()
  const due = new Map<string, Effect>()
  const unconfirmed = new Map<string, KeyedFrame>()
  const waiters = new Set<() => void>()
  const timers = new Set<NodeJS.Timeout>()
  let start: Extract<JournalEntry, { type: 'start' }> | undefined
  let socket: Socket | null = null
  let [stopping, gone, closed] = [false, false, false]

  const hasExited = () => dialogue.state().activity === 'exited'
  const send = (frame: HostFrame) => socket?.write(`${JSON.stringify(frame)}\n`)

  function sendOnce(frame: KeyedFrame) {
    if (done.has(frame.key) || unconfirmed.has(frame.key)) return
    unconfirmed.set(frame.key, frame)
    send(frame)
  }

  const read = followJournal(
    dir,
    () => gone,
    (entry) => {
      if (entry.type === 'start') start = entry
      for (const effect of dialogue.next(entry).effects) due.set(effect.key, effect)
      if (!('key' in entry)) return
      done.add(entry.key)
      due.delete(entry.key)
      unconfirmed.delete(entry.key)
    },
  )

  async function perform({ key, ...effect }: Effect) {
    if (effect.type === 'stop') requestStop()
    else if (effect.type === 'write') sendOnce({ key, ...effect })
    else sendOnce({ type: 'note', key, note: { type: 'file', content: await readInside(worktree, effect.path) } })
  }

  /**
   * Effects wait until the journal has been read to its end, since on a replay later entries show that most are already
   * done.
   */
  async function catchUp() {
    await read()
    if (closed) return
    for (const effect of due.values()) perform(effect).catch(report)
    due.clear()
    onGrowth()
    for (const check of waiters) check()
  }

  function after(ms: number, action: () => void) {
    if (closed || gone) return
    const timer = setTimeout(() => timers.delete(timer) && action(), ms).unref()
    timers.add(timer)
  }

  function clearTimers() {
    for (const timer of timers) clearTimeout(timer)
  }

  const sweepUp = () => sweep(keeperPath, dir, start)

  function requestStop() {
    if (stopping) return
    stopping = true
    send({ type: 'stop' })
    after(STOP_LIMIT_MS, () => sweepUp().catch(report))
  }

  /** Connects, again whenever the socket closes, until no keeper listens. */
  async function link() {
    const next = await connectKeeper(dir)
    if (closed) return void next?.destroy()
    socket = next
    if (!next) {
      await read()
      if (!hasExited()) await sweepUp()
      gone = true
      clearTimers()
      return catchUp()
    }
    next.on('close', () => closed || link().catch(report))
    onKeeperFrames(next, (frame) => (frame.type === 'call' ? onCall(frame) : catchUp().catch(report)))
    for (const frame of unconfirmed.values()) send(frame)
    if (stopping) send({ type: 'stop' })
  }

  /**
   * The condition is checked whenever the journal grows. After the driver is closed, the promise never settles, as if
   * the process had died.
   */
  function until(condition: () => boolean, limitMs?: number) {
    return new Promise<void>((resolve) => {
      const finish = () => waiters.delete(check) && resolve()
      const check = () => (condition() || (gone && hasExited())) && finish()
      waiters.add(check)
      check()
      if (limitMs && waiters.has(check)) after(limitMs, finish)
    })
  }

  /** Resolves to whether the note is in the journal, where it is put once; false if the session ended first. */
  async function note(key: string, note: Note | CommonNote) {
    sendOnce({ type: 'note', key, note })
    await until(() => done.has(key))
    return done.has(key)
  }

  return {
    note,
    catchUp,
    until,
    after,
    send,
    port: () => start?.port,
    isGone: () => gone,
    async open() {
      await read()
      await link()
    },
    /** Answers once, and only a request that is open. */
    async answer(requestId: string, answer: Answer) {
      await catchUp()
      const request = dialogue.state().requests.find(({ id }) => id === requestId)
      if (!request) return
      checkAnswer(request, answer)
      await note(`answer:${requestId}`, { type: 'answer', requestId, answer })
    },
    async interrupt() {
      await note(`interrupt:${randomUUID()}`, { type: 'interrupt' })
    },
    stop() {
      requestStop()
      return until(() => false)
    },
    close() {
      closed = true
      clearTimers()
      socket?.end().unref()
      socket = null
    },
  }
}
