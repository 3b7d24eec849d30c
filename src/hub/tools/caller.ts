import type { RunPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { principalOfRun } from '../records/agents.ts'
import type { RunRecord } from '../records/runs.ts'

/** Who calls a tool. */
export interface Caller {
  hub: Hub
  run: RunRecord
  principal: RunPrincipal
}

export async function callerOf(hub: Hub, run: RunRecord): Promise<Caller> {
  return { hub, run, principal: await principalOfRun(hub.store.db, run) }
}
