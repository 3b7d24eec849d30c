import { setTimeout as sleep } from 'node:timers/promises'
import { agrees, canAsk } from './ask.ts'
import { connect, type Target } from './connect.ts'
import { formatRequest } from './format.ts'
import { printError } from './output.ts'

const LOOK_MS = 500

/**
 * While a command waits for the team's hub, that hub may come to wait for this machine's owner. This shows them each
 * such confirmation as the machine's own Thorp has it, and in a terminal asks them.
 */
export function attendTo(own: Target, since: number) {
  const { desk } = connect(own)
  const shown = new Set<string>()

  async function look(signal?: AbortSignal): Promise<void> {
    for (const request of await desk.list().catch(() => [])) {
      const { id, kind, seenAt } = request
      if (kind !== 'confirmation' || request.question || seenAt < since || shown.has(id) || signal?.aborted) continue
      shown.add(id)
      printError(`This machine waits for you.\n${formatRequest(request)}`)
      const isYes = canAsk() ? await agrees('Confirm it?', signal) : undefined
      if (isYes !== undefined) await desk.answer({ id, answer: { type: isYes ? 'approve' : 'deny' } })
    }
  }

  return {
    look,
    async until(signal: AbortSignal): Promise<void> {
      while (!signal.aborted) {
        await look(signal).catch((error: Error) => printError(error.message))
        await sleep(LOOK_MS, undefined, { signal }).catch(() => {})
      }
    },
  }
}
