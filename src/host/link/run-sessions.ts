import { randomBytes } from 'node:crypto'
import type { HubCalls } from '../../protocol/link.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Launch } from '../providers/provider.ts'
import type { Secrets } from '../secrets/known.ts'
import type { Sessions } from '../sessions/session.ts'
import type { Transport } from '../sessions/transport.ts'
import { type Followed, follow } from './followed.ts'

/** The sessions that work on one hub's runs, over pipes. */
export function createRunSessions(sessions: Sessions, hub: HubCalls, secrets: Secrets, closing: AbortSignal) {
  const open = new Map<string, Followed>()
  /** Those that the hub knows and that have no files here. */
  const lost = new Set<string>()
  /** The sessions of runs that are prepared and not yet prompted, by run. */
  const begun = new Map<string, string>()

  function get(id: string): Followed {
    const followed = open.get(id)
    if (!followed) throw new ProblemError(lost.has(id) ? 'sessionLost' : 'sessionOver')
    return followed
  }

  function forgetBegun(id: string) {
    for (const [runId, sessionId] of begun) if (sessionId === id) begun.delete(runId)
  }

  async function reattach(id: string): Promise<void> {
    const session = await sessions.attach(id)
    if (session) {
      open.set(id, follow(session, hub, secrets, closing))
      return get(id).report()
    }
    lost.add(id)
    const events = [{ type: 'exited', problem: { code: 'sessionLost' } } as const]
    await hub.report({ sessionId: id, batch: { cursor: Number.MAX_SAFE_INTEGER, at: Date.now(), events } })
  }

  const transport: Transport = {
    async send(id, key, request, context = '') {
      const { session, report } = get(id)
      forgetBegun(id)
      await session.prompt(key, { context, request }).finally(report)
      return 'sent'
    },
    answer: async (id, requestId, answer) => get(id).session.answer(requestId, answer),
    interrupt: async (id) => get(id).session.interrupt(),
    async stop(id) {
      await open.get(id)?.session.stop()
      for (const known of [open, lost]) known.delete(id)
      forgetBegun(id)
      await sessions.discard(id)
    },
  }

  return {
    ...transport,
    begun,

    async start(launch: Launch): Promise<Followed> {
      closing.throwIfAborted()
      const id = `ses_${randomBytes(7).toString('hex')}`
      open.set(id, follow(await sessions.start(id, launch), hub, secrets, closing))
      return get(id)
    },

    /** Reports on these from now on, and ends all others. */
    async keepOnly(ids: string[]): Promise<void> {
      for (const id of await sessions.list()) if (!ids.includes(id)) transport.stop(id).catch(console.error)
      await Promise.all(ids.filter((id) => !open.has(id)).map(reattach))
    },
  }
}
