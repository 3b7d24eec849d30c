import { ProblemError } from '../../protocol/problem.ts'
import type { Context } from '../api.ts'
import { findBuddy } from '../village/buddies.ts'

/**
 * An agent that may run commands can read its owner's token. This turns away what such an agent would most
 * likely try with it, by asking the hosts whose process is calling: that of any session here, or only of this `one`.
 */
export async function refuseAgents({ hub, port }: Pick<Context, 'hub' | 'port'>, one?: string): Promise<void> {
  for (const { id } of hub.hosts.list()) {
    const caller = await hub.hosts.commands(id).sessionAt({ port })
    if (caller && (one ? caller === one : await findBuddy(hub.store.db, caller)))
      throw new ProblemError('insideSession')
  }
}
