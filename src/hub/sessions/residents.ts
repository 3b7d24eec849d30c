import type { Change } from '../../protocol/live.ts'
import type { Hub } from '../core/hub.ts'
import { listOpenSessions, type OpenSession, saveOpenSession } from '../records/open-sessions.ts'
import { openRuns } from '../records/runs.ts'
import type { Tx } from '../store/store.ts'
import { closeSession } from './close.ts'

const CHECK_MS = 60_000

const hasLiveWork = ({ state }: OpenSession) =>
  state.activity === 'working' || state.requests.length > 0 || state.subagents.length > 0

/** Picks the residents to close and, in the same transaction, marks them so that the next mention does not use them. */
async function retire({ settings, hosts }: Hub, tx: Tx): Promise<OpenSession[]> {
  const sessions = (await listOpenSessions(tx.db)).filter(
    ({ hostId }) => hosts.isConnected(hostId) || hosts.isRevoked(hostId),
  )
  const wanted = await openRuns(tx.db)
  const idle = sessions
    .filter((session) => session.idleSince !== null && !(session.resident && hasLiveWork(session)))
    .filter((s) => !s.resident || !wanted.some((run) => run.agentId === s.agentId && run.channelId === s.channelId))
    .sort((a, b) => (a.idleSince ?? 0) - (b.idleSince ?? 0))

  const retired: OpenSession[] = []
  for (const session of idle) {
    const held = sessions.filter(
      (other) => other.resident && other.hostId === session.hostId && !retired.includes(other),
    )
    const expired = tx.now - (session.idleSince ?? 0) >= settings.residentIdleMinutes * 60_000
    if (session.resident && session.state.activity !== 'exited' && !expired && held.length <= settings.maxResidents)
      continue
    await saveOpenSession(tx, { ...session, resident: false })
    retired.push(session)
  }
  return retired
}

/** Time that the machine was asleep does not count as idle. */
async function excuse(tx: Tx, asleep: number): Promise<void> {
  for (const session of await listOpenSessions(tx.db)) {
    if (session.idleSince !== null)
      await saveOpenSession(tx, { ...session, idleSince: Math.min(tx.now, session.idleSince + asleep) })
  }
}

const mayFreeResident = (change: Change) =>
  change.type === 'run'
    ? change.run.step === 'ended'
    : ['agent', 'agent-removed', 'channel', 'host'].includes(change.type)

/** Closes residents that have been idle for too long or are too many, the longest idle first. */
export function watchResidents(hub: Hub) {
  const { clock, feed } = hub
  let lastLook = clock.now()
  let cancel = () => {}
  let sweeps = Promise.resolve()
  let asleep = 0

  /** If this timer fires far too late, the machine has been asleep. */
  function lookAtClock() {
    const late = clock.now() - lastLook - CHECK_MS
    if (late > CHECK_MS) asleep += late
    lastLook = clock.now()
  }

  async function sweep() {
    const retired = await hub.store.write(async (tx) => {
      lookAtClock()
      const excused = asleep
      if (excused > 0) await excuse(tx, excused)
      asleep -= excused
      if ((await listOpenSessions(tx.db)).length === 0) cancel()
      return retire(hub, tx)
    })
    for (const session of retired) await closeSession(hub, session)
  }

  function check() {
    lookAtClock()
    cancel()
    cancel = clock.after(CHECK_MS, check)
    sweeps = sweeps.then(sweep).catch(hub.log)
  }

  const unsubscribe = feed.subscribe(({ changes }) => {
    if (changes.some(mayFreeResident)) check()
  })

  return {
    close() {
      unsubscribe()
      cancel()
    },
  }
}
