import { existsSync } from 'node:fs'
import { seemsRunning } from '../../../os/processes.ts'
import { watchPath } from '../../../os/watch.ts'
import { coalesced } from '../../../timing/coalesced.ts'
import type { Finder, FinderContext } from '../../finder.ts'
import { watchDaemon } from './daemon.ts'
import { familiesOf } from './families.ts'
import { type Holder, holderOf } from './holder.ts'
import { holdersOf, type Lock, locksDirOf, readLocks } from './locks.ts'
import { namesFileOf, readNames } from './rollouts.ts'
import { sessionOf } from './session.ts'
import { openThread, type Thread } from './thread.ts'

/**
 * A lock's file is created before it is locked, and locking raises no event, so an unlocked file is checked again after
 * these delays.
 */
const SECOND_LOOKS_MS = [10, 100, 1000]

/**
 * Finds Codex's sessions by their writer locks. The daemon reports the state of its own threads. For the rest, the
 * state is read from their rollouts (Codex's transcripts).
 */
export function findCodex(context: FinderContext): Finder {
  const { env } = context
  const threads = new Map<string, Thread>()
  /** Those whose rollout and daemon have been asked, and the ones among them that the daemon has had. */
  const shown = new Set<Thread>()
  const wereServed = new WeakSet<Thread>()
  const sessions = new Map<string, ReturnType<typeof sessionOf>>()
  /** Each process is looked up once, and remembered while it holds a lock. */
  const processes = new Map<number, Promise<Holder | undefined>>()
  const daemon = watchDaemon(env, onDaemonChange)
  let names = new Map<string, string>()
  let [looks, daemonPid, closed] = [0, 0, false]
  let secondLook: NodeJS.Timeout | undefined

  /** The daemon also locks a thread just to move or rename it. */
  const isSession = (thread: Thread) => wereServed.has(thread) || thread.holder.pid !== daemonPid

  function regroup(changed?: Thread) {
    if (closed) return
    const families = familiesOf([...shown].filter(isSession), daemon)
    for (const [id, session] of sessions) {
      if (families.has(id)) continue
      sessions.delete(id)
      context.ended(session, existsSync(session.family.root.lock.path))
    }
    for (const [id, family] of families) {
      const session = sessions.get(id) ?? sessionOf({ id, family, nameOf: (id) => names.get(id), daemon, context })
      sessions.set(id, Object.assign(session, { family }))
      if (!changed || changed.holder.pid === family.root.holder.pid) context.changed(session)
    }
  }

  function onDaemonChange(id: string) {
    const [thread, served] = [threads.get(id), daemon.served(id)]
    if (!thread) return
    if (served) {
      wereServed.add(thread)
      daemonPid = thread.holder.pid
    }
    if (served?.status === 'active') return regroup(thread)
    // The rollout says why a turn failed, and the locks whether a thread has ended.
    void (served ? thread.catchUp() : scan()).then(() => regroup(thread))
  }

  async function open(lock: Lock, pid: number) {
    if (!processes.has(pid)) processes.set(pid, holderOf(pid, context.dataDir))
    const holder = await processes.get(pid)?.catch((error) => {
      processes.delete(pid)
      throw error
    })
    if (!holder || closed) return
    const thread = openThread(env, lock, holder, () => regroup(thread))
    threads.set(thread.id, thread)
    await Promise.all([thread.catchUp(), thread.holder.role === 'server' && daemon.read(thread.id)])
    shown.add(thread)
  }

  const scan = coalesced(async () => {
    const locks = await readLocks(env)
    const isHeld = ({ id, lock, holder }: Thread) =>
      seemsRunning(holder) && locks.some(({ threadId, inode }) => threadId === id && inode === lock.inode)
    const gone = [...threads.values()].filter((thread) => !isHeld(thread))
    await Promise.all(gone.map((thread) => thread.catchUp()))
    for (const thread of gone) {
      thread.close()
      daemon.drop(thread.id)
      threads.delete(thread.id)
      shown.delete(thread)
    }
    if (gone.length > 0) regroup()

    const others = locks.filter(({ threadId }) => !threads.has(threadId))
    const holders = await holdersOf(others)
    const holding = new Set([...holders.values(), ...[...threads.values()].map(({ holder }) => holder.pid)])
    for (const pid of processes.keys()) if (!holding.has(pid)) processes.delete(pid)
    const hadNone = threads.size === 0
    await Promise.all([...holders].map(([lock, pid]) => open(lock, pid)))
    if (hadNone) await loadNames()
    regroup()
    clearTimeout(secondLook)
    const wait = SECOND_LOOKS_MS[looks++]
    if (wait && holders.size < others.length && !closed) secondLook = setTimeout(scan, wait)
  })

  const loadNames = coalesced(async () => {
    if (threads.size > 0) names = await readNames(env)
  })

  const unwatch = [
    watchPath(locksDirOf(env), () => {
      looks = 0
      void scan()
    }),
    watchPath(namesFileOf(env), () => loadNames().then(() => regroup())),
  ]

  const reconnect = coalesced(async () => {
    for (const thread of shown) if (wereServed.has(thread) && !daemon.served(thread.id)) await daemon.read(thread.id)
  })

  return {
    ready: scan(),
    checkLife() {
      const holders = new Map([...threads.values()].map(({ holder }) => [holder.pid, holder]))
      if (![...holders.values()].every(seemsRunning)) void scan()
      else void reconnect()
    },
    close() {
      closed = true
      clearTimeout(secondLook)
      for (const stop of unwatch) stop()
      for (const thread of threads.values()) thread.close()
      void daemon.close()
    },
  }
}
