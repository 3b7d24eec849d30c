// Collisions follow from git, so they are never stored: each machine is asked again when something may have changed.
import type { Collision, Conflict, ConflictOrder } from '../../protocol/collisions.ts'
import { areAlternatives } from '../../protocol/comparison.ts'
import type { Change } from '../../protocol/live.ts'
import { type Problem, toProblem } from '../../protocol/problem.ts'
import type { Hub } from '../core/hub.ts'
import { listSubjects, orderFor, type Subject } from './order.ts'

const AFTER_SAVE_MS = 100
/** After an agent's step. Reading a large worktree takes longer, and the pause grows with that. */
const AT_WORK_MS = 2000
const PAUSE_PER_MS_OF_WORK = 10
/**
 * How often to look for changes that raise no event, such as a person's own fetch, or their edits in a task that they
 * have taken over.
 */
const ROUND_MS = 60_000
/** How long a caller waits for a machine before it gets what was last known. */
const PATIENCE_MS = 5000
/** After this, a task that has had no answer yet says so. */
const SLOW_MS = 3000

const unknownFor = ({ own }: Pick<ConflictOrder, 'own'>, unknown: Problem): Conflict[] =>
  own.map(({ taskId }) => ({ taskIds: [taskId], files: [], fileCount: 0, unknown }))

/** What is known of one machine. Its searches run one at a time, and those that wait are merged into one. */
interface Lane {
  found: Conflict[]
  last: Promise<void>
  isQueued?: boolean
  /** The tasks that `found` speaks for. */
  taskIds?: string[]
  /** What it was last asked to fetch for. */
  fetched?: string
}

export function watchCollisions(hub: Hub) {
  const { feed, clock, hosts } = hub
  const lanes = new Map<string, Lane>()
  /** What matters here of each open task and run, as it was last seen. */
  const seen = new Map<string, string>()
  let shown = new Map<string, Collision>()
  let subjects: Subject[] = []
  let planned: { due: number; cancel(): void } | undefined
  let [refreshes, merges, tookMs, closed] = [0, 0, 0, false]

  function publish(): void {
    const tasks = new Map(subjects.map((task) => [task.id, task]))
    const now = new Map<string, Collision>()
    for (const [hostId, { found }] of lanes) {
      for (const conflict of found) {
        const taskIds = conflict.taskIds.toSorted()
        const of = taskIds.flatMap((id) => tasks.get(id) ?? [])
        // A machine may report only conflicts that involve its own tasks.
        if (of.length < taskIds.length || !of.some((task) => task.hostId === hostId)) continue
        if (of[0] && of[1] && areAlternatives(of[0], of[1])) continue
        const id = [...taskIds, ...(conflict.unknown ? ['unknown'] : [])].join(' ')
        now.set(id, { ...conflict, id, taskIds, channelIds: of.map(({ channelId }) => channelId) })
      }
    }
    const changes: Change[] = []
    for (const { id, channelIds } of shown.values())
      if (!now.has(id)) changes.push({ type: 'collision-removed', id, channelIds })
    for (const collision of now.values())
      if (JSON.stringify(collision) !== JSON.stringify(shown.get(collision.id)))
        changes.push({ type: 'collision', collision })
    shown = now
    if (changes.length > 0) feed.publish(changes)
  }

  /** Has a machine fetch after a merge, and when somebody else has pushed. No search waits for the network. */
  function fetchIfDue(hostId: string, lane: Lane, order: ConflictOrder): void {
    const moved = order.own.filter(({ taskId, head }) => {
      const { change } = subjects.find(({ id }) => id === taskId) ?? {}
      return head && head !== change?.pushed
    })
    const reasons = [...(merges > 0 ? [merges] : []), ...[...moved, ...order.others].map(({ head }) => head)].join()
    if (!reasons || reasons === lane.fetched) return
    lane.fetched = reasons
    hosts
      .commands(hostId)
      .fetchHeads(order)
      .then(
        () => plan(0),
        () => (lane.fetched = undefined),
      )
  }

  async function search(hostId: string, lane: Lane): Promise<void> {
    lane.isQueued = false
    if (closed) return
    const order = hosts.isRevoked(hostId) ? { own: [], others: [] } : await orderFor(hub, hostId, subjects)
    if (order.own.length === 0) lane.found = []
    else if (!hosts.isConnected(hostId))
      lane.found = unknownFor(order, { code: 'conflictsHostOffline', params: { name: hosts.get(hostId).name } })
    else {
      const began = performance.now()
      fetchIfDue(hostId, lane, order)
      const cancel = clock.after(SLOW_MS, () => {
        const own = order.own.filter(({ taskId }) => !lane.taskIds?.includes(taskId))
        lane.found = [...lane.found, ...unknownFor({ own }, { code: 'conflictsPending' })]
        if (!closed) publish()
      })
      lane.found = await hosts
        .commands(hostId)
        .findConflicts(order)
        .catch((error: unknown) => unknownFor(order, toProblem(error)))
      cancel()
      tookMs = performance.now() - began
    }
    lane.taskIds = order.own.map(({ taskId }) => taskId)
    if (!closed) publish()
  }

  async function searchAll(): Promise<void> {
    planned?.cancel()
    planned = undefined
    subjects = await listSubjects(hub, `${Math.floor(clock.now() / ROUND_MS)} ${refreshes}`)
    if (subjects.length > 0) plan(ROUND_MS)
    const hostIds = new Set([...lanes.keys(), ...subjects.map(({ hostId }) => hostId)])
    const searches = [...hostIds].map((hostId) => {
      const lane = lanes.get(hostId) ?? { found: [], last: Promise.resolve() }
      lanes.set(hostId, lane)
      if (!lane.isQueued) lane.last = lane.last.then(() => search(hostId, lane)).catch(hub.log)
      lane.isQueued = true
      return lane.last
    })
    await Promise.all(searches)
  }

  function plan(ms: number): void {
    const due = clock.now() + ms
    if (closed || (planned && planned.due <= due)) return
    planned?.cancel()
    const cancel = clock.after(ms, () => searchAll().catch(hub.log))
    planned = { due, cancel }
  }

  /** Whether this differs from what was last seen. Null is for what has ended. */
  function isNews(id: string, gist: string | null): boolean {
    const before = seen.get(id) ?? null
    if (gist === null) seen.delete(id)
    else seen.set(id, gist)
    return gist !== before
  }

  function note(change: Change): void {
    if (change.type === 'host' || change.type === 'host-removed') plan(AFTER_SAVE_MS)
    if (change.type === 'run') {
      const { id, step, session } = change.run
      const steps = session?.toolCount ? `${session.toolCount} ${session.tools.length}` : null
      if (isNews(id, step === 'working' ? steps : null))
        plan(Math.min(ROUND_MS, Math.max(AT_WORK_MS, tookMs * PAUSE_PER_MS_OF_WORK)))
    }
    if (change.type === 'task') {
      const { id, state, change: work, pull, driver } = change.task
      const isSubject = subjects.some((task) => task.id === id)
      const gist = [work?.saved, work?.pushed, work?.baseBranch, pull?.state, pull?.head, pull?.mergeability, !driver]
      const isOpen = state !== 'done' && (work || driver)
      if (!isNews(id, isOpen ? gist.join() : null) && !(isSubject && state === 'done')) return
      if (pull?.state === 'merged') merges++
      plan(AFTER_SAVE_MS)
    }
  }

  const unsubscribe = feed.subscribe(({ changes }) => changes.forEach(note))
  // Hosts get a moment to connect before their absence is reported.
  plan(ROUND_MS)

  return {
    list: (): Collision[] => [...shown.values()],

    refresh: () =>
      new Promise<void>((resolve, reject) => {
        refreshes++
        searchAll().then(resolve, reject).finally(clock.after(PATIENCE_MS, resolve))
      }),

    close() {
      closed = true
      unsubscribe()
      planned?.cancel()
    },
  }
}
