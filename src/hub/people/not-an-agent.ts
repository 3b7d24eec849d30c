import { ProblemError } from '../../protocol/problem.ts'
import type { Hub } from '../core/hub.ts'
import { findSession } from '../records/sessions.ts'

/** Also a run of the hub that this machine has joined, which this hub does not know. */
export const ANY_SESSION = '*'

/**
 * An agent that may run commands can read its owner's token. This blocks the most likely misuse of it, by asking this
 * machine's host which process is calling. It refuses any session here or, given `one`, only that session.
 */
export async function refuseAgents({ hub, port }: { hub: Hub; port: number }, one?: string): Promise<void> {
  const here = port ? hub.hosts.list().find(({ local, connected }) => local && connected) : undefined
  const caller = here && (await hub.hosts.commands(here.id).sessionAt({ port }))
  if (caller && (one ? [caller, ANY_SESSION].includes(one) : await findSession(hub.store.db, caller)))
    throw new ProblemError('insideSession')
}
