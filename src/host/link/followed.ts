import type { HubCalls } from '../../protocol/link.ts'
import type { EventBatch } from '../../protocol/session-events.ts'
import type { Session } from '../sessions/session.ts'

/** A session, and whether its events go to the hub yet. */
export interface Followed {
  session: Session
  /** False once the session has failed or ended unobserved, which makes one that was started early useless. */
  sound(): boolean
  /** Sends the hub all events so far, and each later one. */
  report(): Promise<void>
}

/** Listens to a session at once, but holds its events back until the hub knows of it. */
export function follow(session: Session, hub: HubCalls): Followed {
  const sessionId = session.id
  const held: EventBatch[] = []
  let reporting: Promise<void> | undefined

  session.listen({
    async onEvents(batch) {
      if (!reporting) return void held.push(batch)
      await reporting
      await hub.report({ sessionId, batch })
    },
    onToolCall: (call) => hub.callTool({ sessionId, call }),
  })

  async function catchUp() {
    for (const batch of held.splice(0)) await hub.report({ sessionId, batch })
  }

  return {
    session,
    sound: () => !held.some(({ events }) => events.some(({ type }) => type === 'failed' || type === 'exited')),
    report: () => (reporting ??= catchUp()),
  }
}
