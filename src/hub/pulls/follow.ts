import type { Hub } from '../core/hub.ts'
import { findPull, openPulls, type PullRecord } from '../records/pulls.ts'
import { cleanUp } from './clean-up.ts'
import { look } from './look.ts'
import { hasEnded, pauseAfter, QUICKEST_MS } from './pace.ts'

const RETRY_MS = 60_000

/** Looks at one pull request, cleans up if it has ended, and gives the pause until the next visit, if there is to be one. */
async function visit(hub: Hub, id: string): Promise<number | null> {
  const known = await findPull(hub.store.db, id)
  if (!known?.open) return null
  const seen = await look(hub, known)
  const pull = hasEnded(seen.pull) ? await cleanUp(hub, seen.pull) : seen.pull
  const canLookAgain = hasEnded(pull) || !hub.hosts.isRevoked(pull.hostId)
  return pull.open && canLookAgain ? pauseAfter(pull, seen.problem, hub.clock.now()) : null
}

/** Keeps every open pull request in view. With none open it has no timer. */
export function followPullRequests(hub: Hub) {
  const timers = new Map<string, { due: number; cancel(): void }>()
  /** Each host is asked about one pull request at a time. */
  const queues = new Map<string, Promise<void>>()
  const queued = new Set<string>()
  let closed = false

  function plan(pull: Pick<PullRecord, 'id' | 'hostId'>, ms: number): void {
    const { id, hostId } = pull
    const due = hub.clock.now() + ms
    const planned = timers.get(id)
    if (closed || queued.has(id) || (planned && planned.due <= due)) return
    planned?.cancel()
    const cancel = hub.clock.after(ms, () => {
      timers.delete(id)
      queued.add(id)
      const before = queues.get(hostId) ?? Promise.resolve()
      queues.set(
        hostId,
        before.then(() => take({ id, hostId })),
      )
    })
    timers.set(id, { due, cancel })
  }

  async function take(pull: Pick<PullRecord, 'id' | 'hostId'>): Promise<void> {
    queued.delete(pull.id)
    if (closed) return
    const pause = await visit(hub, pull.id).catch((error) => {
      hub.log(error)
      return RETRY_MS
    })
    if (pause !== null) plan(pull, pause)
  }

  async function planAll(ms: number, picks = (_pull: PullRecord) => true): Promise<void> {
    for (const pull of (await openPulls(hub.store.db)).filter(picks)) plan(pull, ms)
  }

  const unsubscribe = hub.feed.subscribe(({ changes }) => {
    for (const change of changes) {
      const id = change.type === 'host' ? change.host.id : change.type === 'host-removed' && change.id
      if (id) planAll(0, ({ hostId }) => hostId === id).catch(hub.log)
    }
  })
  // Hosts get a moment to connect before their absence is reported.
  planAll(RETRY_MS).catch(hub.log)

  return {
    follow: (pull: PullRecord) => plan(pull, pull.snapshot || pull.problem ? QUICKEST_MS : 0),
    close() {
      closed = true
      unsubscribe()
      for (const { cancel } of timers.values()) cancel()
    },
  }
}
