import { idOf } from '../../finder.ts'
import type { Daemon } from './daemon.ts'
import type { Family } from './session.ts'
import type { Thread } from './thread.ts'

const lastUsed = ({ lock, digest }: Thread) => Math.max(lock.createdAt, digest().at)

/**
 * A terminal's process is one session. After `/clear` it holds the old thread too, so the one in use is the one at
 * work, or else the last used. A thread with no rollout that appears during a turn is a sub-agent that is starting.
 */
function inProcess(threads: Thread[]): Family | undefined {
  const busy = threads.some(({ digest }) => digest().inTurn)
  const [root] = threads
    .filter(({ origin }) => (origin() ? !origin()?.helper : !busy))
    .sort((a, b) => Number(b.digest().inTurn) - Number(a.digest().inTurn) || lastUsed(b) - lastUsed(a))
  return root && { root, children: threads.filter(({ origin }) => origin()?.parent) }
}

/** The sessions that some live threads make up, by id. On a server, each thread that has no parent is one. */
export function familiesOf(threads: Thread[], daemon: Daemon): Map<string, Family> {
  const families = new Map<string, Family>()
  const parentOf = ({ id, origin }: Thread) => origin()?.parent || daemon.served(id)?.parent
  const below = (parent: Thread): Thread[] =>
    threads.filter((thread) => parentOf(thread) === parent.id).flatMap((child) => [child, ...below(child)])

  for (const thread of threads) {
    const { id, holder, origin } = thread
    if (holder.role === 'server') {
      if (parentOf(thread) || origin()?.helper || !(origin() ?? daemon.served(id))) continue
      families.set(idOf('ext', 'codex', id), { root: thread, children: below(thread) })
    } else {
      const family = inProcess(threads.filter((other) => other.holder.pid === holder.pid))
      if (family) families.set(idOf('ext', 'codex', holder.pid, holder.start), family)
    }
  }
  return families
}
