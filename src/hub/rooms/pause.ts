import { closeRequest, type RequestRecord } from '../desk/requests.ts'
import type { Hub } from '../hub.ts'
import { getMessage } from '../messages/messages.ts'
import { getRun } from '../runs/records.ts'
import type { Tx } from '../store/store.ts'
import { resetTurns } from './turns.ts'
import { wakeNext } from './wake-next.ts'
import { tellThread } from './wakes.ts'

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
