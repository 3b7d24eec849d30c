import { randomBytes } from 'node:crypto'
import { ProblemError } from '../../protocol/problem.ts'
import type { Launch } from '../providers/provider.ts'
import type { Sessions } from '../sessions/session.ts'
import type { Transport } from '../sessions/transport.ts'
import { type Followed, follow, type Surroundings } from './followed.ts'

/** The sessions that work on one hub's runs, over pipes. */
export function createRunSessions(sessions: Sessions, surroundings: Surroundings) {
  const { hub, closing } = surroundings
  const open = new Map<string, Followed>()
  /** Those that the hub knows and that have no files here. */
  const lost = new Set<string>()
  /** The sessions of runs that are prepared and not yet prompted, by run. */
  const begun = new Map<string, string>()
  /** The session that has resumed each conversation. */
  const resumed = new Map<string, string>()
  /** Settles once the sessions that the hub does not know have ended. */
  let swept: Promise<unknown> = Promise.resolve()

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
      open.set(id, follow(session, surroundings))
      return get(id).report()
    }
    lost.add(id)
    const events = [{ type: 'exited', problem: { code: 'sessionLost' } } as const]
    await hub.report({ sessionId: id, batch: { cursor: Number.MAX_SAFE_INTEGER, at: Date.now(), events } })
  }

  const transport: Transport = {
    async send(id, key, request, { context = '', steers, invocation, plan } = {}) {
      const { session, report } = get(id)
      forgetBegun(id)
      await session.prompt(key, { context, request, invocation, plan, ...(steers && { receipt: key }) }).finally(report)
      return 'sent'
    },
    answer: async (id, requestId, answer) => get(id).session.answer(requestId, answer),
    interrupt: async (id) => get(id).session.interrupt(),
    async stop(id) {
      await open.get(id)?.session.stop()
      for (const known of [open, lost]) known.delete(id)
      forgetBegun(id)
      await sessions.discard(id)
      for (const [conversation, holder] of resumed) if (holder === id) resumed.delete(conversation)
    },
  }

  return {
    ...transport,
    begun,
    asking: async (id: string, requestId: string) => get(id).session.asking(requestId),

    async start(launch: Launch, options?: { early: boolean }): Promise<Followed> {
      closing.throwIfAborted()
      const id = `ses_${randomBytes(7).toString('hex')}`
      if (launch.resume) {
        // A task's runs never overlap, so a session of ours that still has its conversation is left over from a run
        // that never began.
        const leftover = resumed.get(launch.resume)
        resumed.set(launch.resume, id)
        await Promise.all([swept, leftover && transport.stop(leftover)])
      }
      open.set(id, follow(await sessions.start(id, launch, options), surroundings))
      return get(id)
    },

    /** Reports on these from now on, and ends all others. */
    async keepOnly(ids: string[]): Promise<void> {
      const unknown = (await sessions.list()).filter((id) => !ids.includes(id))
      swept = Promise.all(unknown.map((id) => transport.stop(id).catch(console.error)))
      await Promise.all(ids.filter((id) => !open.has(id)).map(reattach))
    },
  }
}
