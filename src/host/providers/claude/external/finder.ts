import { setTimeout as sleep } from 'node:timers/promises'
import type { Env } from '../../../environment/child-env.ts'
import { isManaged, processOf, seemsRunning } from '../../../os/processes.ts'
import type { Finder, FinderContext } from '../../finder.ts'
import { type RegistryEntry, readEntry, registeredPids, watchRegistry } from './registry.ts'
import { openSession } from './session.ts'

const plain = (start: string) => start.trim().replace(/\s+/g, ' ')

/** The process that wrote an entry, if it still lives. Another may have its pid by now. */
async function writerOf({ pid, procStart }: RegistryEntry) {
  const row = await processOf(pid)
  return row && (!procStart || plain(row.start) === plain(procStart)) ? row : undefined
}

export async function isClaudeLive(env: Env, sessionId: string): Promise<boolean> {
  for (const pid of registeredPids(env)) {
    let entry = readEntry(env, pid)
    // An entry that is being rewritten must not pass for none.
    for (let tries = 0; entry === undefined && tries < 10 && (await processOf(pid)); tries++) {
      await sleep(20)
      entry = readEntry(env, pid)
    }
    if (entry?.sessionId === sessionId && (await writerOf(entry))) return true
  }
  return false
}

/** Finds Claude Code's sessions by its registry: terminal, headless and background ones alike. */
export function findClaude(context: FinderContext): Finder {
  const sessions = new Map<number, ReturnType<typeof openSession>>()
  /** When each of Thorp's own sessions started, by pid, so that its process is looked up only once. */
  const managed = new Map<number, number>()
  let closed = false

  function end(pid: number, abruptly: boolean) {
    sessions.get(pid)?.end(abruptly).catch(console.error)
    sessions.delete(pid)
  }

  async function onEntry(pid: number, entry: RegistryEntry | null) {
    if (closed || (entry && managed.get(pid) === entry.startedAt)) return
    managed.delete(pid)
    const known = sessions.get(pid)
    if (entry && known && seemsRunning(known.process)) return known.update(entry)
    end(pid, entry !== null)
    const writer = entry && (await writerOf(entry))
    if (!writer) return
    if (await isManaged(writer, context.dataDir)) managed.set(pid, entry.startedAt)
    else if (!closed) sessions.set(pid, openSession(entry, { pid, start: writer.start }, context))
  }

  // Looking up a process takes time, and entries must be handled in the order in which they came.
  let handled = Promise.resolve()
  const unwatch = watchRegistry(context.env, (pid, entry) => {
    handled = handled.then(() => onEntry(pid, entry)).catch(console.error)
  })

  return {
    ready: handled.then(() => Promise.all([...sessions.values()].map(({ ready }) => ready))),
    checkLife() {
      for (const [pid, { process }] of sessions) {
        if (!seemsRunning(process)) end(pid, readEntry(context.env, pid) !== null)
      }
    },
    close() {
      closed = true
      unwatch()
      for (const session of sessions.values()) session.close()
    },
  }
}
