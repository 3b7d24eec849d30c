import type { RunPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { listAgents } from '../records/agents.ts'
import type { RunRecord } from '../records/runs.ts'

/** Who calls a tool. */
export interface Caller {
  hub: Hub
  run: RunRecord
  principal: RunPrincipal
}

export async function callerOf(hub: Hub, run: RunRecord): Promise<Caller> {
  const seats = (await listAgents(hub.store.db)).filter(({ id }) => id === run.agentId)
  return {
    hub,
    run,
    principal: { type: 'run', channelId: run.channelId, memberOf: seats.map(({ channelId }) => channelId) },
  }
}
