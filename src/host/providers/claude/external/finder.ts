import type { Env } from '../../../environment/child-env.ts'
import type { Finder, FinderContext } from '../../../external/finder.ts'
import { isManaged, processOf, seemsRunning } from '../../../external/processes.ts'
import { type RegistryEntry, readEntry, registeredPids, watchRegistry } from './registry.ts'
import { openSession } from './session.ts'

const plain = (start: string) => start.trim().replace(/\s+/g, ' ')

/** The process that wrote an entry, if it still lives. Another may have its pid by now. */
function writerOf({ pid, procStart }: RegistryEntry) {
  const row = processOf(pid)
  return row && (!procStart || plain(row.start) === plain(procStart)) ? row : undefined
}

export const isClaudeLive = (env: Env, sessionId: string): boolean =>
  registeredPids(env).some((pid) => {
    const entry = readEntry(env, pid)
    return entry?.sessionId === sessionId && writerOf(entry)
  })

/** Finds Claude Code's sessions by its registry: terminal, headless and background ones alike. */
export function findClaude(context: FinderContext): Finder {
  const sessions = new Map<number, ReturnType<typeof openSession>>()

  function end(pid: number, abruptly: boolean) {
    sessions.get(pid)?.end(abruptly).catch(console.error)
    sessions.delete(pid)
  }

  const unwatch = watchRegistry(context.env, (pid, entry) => {
    const known = sessions.get(pid)
    if (entry && known && seemsRunning(known.process)) return known.update(entry)
    end(pid, entry !== null)
    const writer = entry && writerOf(entry)
    if (writer && !isManaged(writer, context.dataDir)) {
      sessions.set(pid, openSession(entry, { pid, start: writer.start }, context))
    }
  })

  return {
    ready: Promise.all([...sessions.values()].map(({ ready }) => ready)),
    checkLife() {
      for (const [pid, { process }] of sessions) {
        if (!seemsRunning(process)) end(pid, readEntry(context.env, pid) !== null)
      }
    },
    close() {
      unwatch()
      for (const session of sessions.values()) session.close()
    },
  }
}
