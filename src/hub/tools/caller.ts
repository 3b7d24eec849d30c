import type { RunPrincipal } from '../access.ts'
import type { RunRecord } from '../runs/records.ts'
import type { Tx } from '../store/store.ts'

/** Who calls a tool, inside the transaction that carries the call out. */
export interface Caller {
  tx: Tx
  run: RunRecord
  principal: RunPrincipal
  /** The same when the call is delivered again. */
  key: string
  fromSubagent: boolean
}
