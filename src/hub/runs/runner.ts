import { setImmediate } from 'node:timers/promises'
import type { Run } from '../../protocol/model.ts'
import { toProblem } from '../../protocol/problem.ts'
import { isOffline } from '../core/hosts.ts'
import type { Hub } from '../core/hub.ts'
import { getRun, openRuns, type RunRecord, updateRun } from '../records/runs.ts'
import { canStartAgain, startAgain } from './conversation.ts'
import { finish } from './finish.ts'
import { prepare } from './prepare.ts'
import { schedule } from './queue.ts'
import { warmAgain } from './warm.ts'
import { work } from './work.ts'

/** The pause before a run whose step could not be recorded, as on a full disk, tries that step again. */
const RETRY_MS = 5000

/** Takes a run from its recorded step to its end. Each step records the next, so a restart goes on from there. */
async function drive(hub: Hub, id: string): Promise<RunRecord> {
  let run = await getRun(hub.store.db, id)
  try {
    if (run.step === 'preparing') run = await prepare(hub, run)
    if (run.step === 'working') run = await work(hub, run)
  } catch (error) {
    if (isOffline(error)) throw error
    run = await hub.store.write(async (tx) => {
      // What stopped a run, such as removing its agent, may also be why its step failed.
      const { stop } = await getRun(tx.db, id)
      const problem = stop?.reason ?? toProblem(error)
      return updateRun(tx, id, { step: 'publishing', outcome: stop ? 'stopped' : 'failed', problem })
    })
  }
  if (run.step !== 'publishing') return run
  return canStartAgain(run) ? startAgain(hub, run).then(() => drive(hub, id)) : finish(hub, run)
}

/** A step that was interrupted by a dropped link is repeated from its start, just as after a restart. */
async function hostBack({ feed, hosts }: Hub, hostId: string): Promise<void> {
  // The hub records the disconnect only after the calls under way have failed.
  await setImmediate()
  await feed.until(
    ({ type }) => type === 'host' || type === 'host-removed',
    async () => hosts.isConnected(hostId) || hosts.isRevoked(hostId) || undefined,
  )
}

/** Drives every run that the queue has let start. */
export function startRunner(hub: Hub) {
  const driven = new Set<string>()
  let closed = false

  function attempt({ id, hostId }: Pick<Run, 'id' | 'hostId'>): void {
    if (closed) return
    drive(hub, id).then(
      (run) => {
        driven.delete(id)
        warmAgain(hub, run).catch(hub.log)
      },
      (error: unknown) => {
        if (isOffline(error)) return hostBack(hub, hostId).then(() => attempt({ id, hostId }))
        hub.log(error)
        hub.clock.after(RETRY_MS, () => attempt({ id, hostId }))
      },
    )
  }

  function start({ id, hostId }: Pick<Run, 'id' | 'hostId'>): void {
    if (driven.has(id)) return
    driven.add(id)
    attempt({ id, hostId })
  }

  /** Continues the runs of a host that has connected, or ends those of a host that never will. */
  async function resume(hostId: string): Promise<void> {
    for (const run of await openRuns(hub.store.db)) if (run.hostId === hostId && run.step !== 'queued') start(run)
    await hub.store.write((tx) => schedule(hub, tx))
  }

  const unsubscribe = hub.feed.subscribe(({ changes }) => {
    for (const change of changes) {
      if (change.type === 'host' && change.host.connected) resume(change.host.id).catch(hub.log)
      else if (change.type === 'host-removed') resume(change.id).catch(hub.log)
    }
  })

  return {
    start,
    close() {
      closed = true
      unsubscribe()
    },
  }
}
