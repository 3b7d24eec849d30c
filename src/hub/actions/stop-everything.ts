import type { Hub } from '../core/hub.ts'
import { listOpenSessions } from '../records/open-sessions.ts'
import { selectSessions } from '../records/sessions.ts'
import { stopAffected } from '../runs/stop.ts'
import { runWhen } from '../runs/wait.ts'
import { closeSession } from '../sessions/close.ts'

/** Stops every run with its work saved, and ends the residents and this machine's terminal sessions. */
export async function stopEverything(hub: Hub): Promise<void> {
  const { store, hosts } = hub
  // An offline host stops its runs when it reconnects.
  const reachable = ({ hostId }: { hostId: string }) => hosts.isConnected(hostId)
  const order = { code: 'stoppedAtShutdown', confirmed: true } as const
  // A run that is already publishing can no longer be stopped, and may wake another agent as it ends.
  for (;;) {
    const stopped = (await store.write((tx) => stopAffected(hub, tx, () => true, order))).filter(reachable)
    if (stopped.length === 0) break
    await Promise.all(stopped.map(({ id }) => runWhen(hub, id, ({ step }) => step === 'ended')))
  }
  await hub.team.stopRuns()
  await Promise.all((await listOpenSessions(store.db)).filter(reachable).map((session) => closeSession(hub, session)))
  const terminals = (await selectSessions(store.db, (query) => query.where('endedAt', 'is', null)))
    .filter(reachable)
    .filter(({ kind, can, hostId }) => hosts.get(hostId).local && kind === 'terminal' && can.stop.ok)
  await Promise.all(terminals.map(({ id, hostId }) => hosts.commands(hostId).stop({ sessionId: id })))
}
