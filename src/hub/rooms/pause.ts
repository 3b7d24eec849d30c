import type { Hub } from '../core/hub.ts'
import { getMessage } from '../records/messages.ts'
import { closeRequest, type RequestRecord } from '../records/requests.ts'
import { getRun } from '../records/runs.ts'
import { resetTurns } from '../records/turns.ts'
import { wakeNext } from '../runs/wake-next.ts'
import { tellThread } from '../runs/wakes.ts'
import type { Tx } from '../store/store.ts'

/** Lets a paused exchange go on, or ends it. */
export async function settlePause(hub: Hub, tx: Tx, request: RequestRecord & { kind: 'pause' }, goOn: boolean) {
  await closeRequest(tx, request)
  if (goOn && request.channelId) await resetTurns(tx, request.channelId)
  for (const { runId, handle } of request.wakes) {
    const run = await getRun(tx.db, runId)
    if (goOn) await wakeNext(hub, tx, run, [handle])
    else if (run.replyId) {
      await tellThread(tx, await getMessage(tx.db, null, run.replyId), [{ code: 'exchangeEnded', params: { handle } }])
    }
  }
}
