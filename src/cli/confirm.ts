// While a command waits for the team's hub, that hub may come to wait for this machine's owner.
import { setTimeout as sleep } from 'node:timers/promises'
import { agrees, canAsk } from './ask.ts'
import { connect, type Target } from './connect.ts'
import { formatRequest } from './format.ts'
import { printError } from './output.ts'

const LOOK_MS = 500

/** By its id, what became of each confirmation that this command has shown. */
const shown = new Map<string, 'waiting' | 'confirmed' | 'refused'>()

/**
 * Shows each confirmation that has come since this command began, as the machine's `own` Thorp has it, and in a terminal
 * asks for the answer. Gives what became of the last.
 */
export async function showConfirmations(own: Target, signal?: AbortSignal) {
  const { desk } = connect(own)
  for (const request of await desk.list().catch(() => [])) {
    const { id, kind, seenAt } = request
    const isNew = seenAt >= performance.timeOrigin && !shown.has(id)
    if (kind !== 'confirmation' || request.question || !isNew || signal?.aborted) continue
    shown.set(id, 'waiting')
    printError(`This machine waits for you.\n${formatRequest(request)}`)
    const isYes = canAsk() ? await agrees('Confirm it?', signal) : undefined
    if (isYes === undefined) {
      // Its question was cut short, and may be put again.
      if (signal?.aborted) shown.delete(id)
      continue
    }
    await desk.answer({ id, answer: { type: isYes ? 'approve' : 'deny' } })
    shown.set(id, isYes ? 'confirmed' : 'refused')
  }
  return [...shown.values()].at(-1)
}

export async function showConfirmationsUntil(own: Target, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await showConfirmations(own, signal).catch((error: Error) => printError(error.message))
    await sleep(LOOK_MS, undefined, { signal }).catch(() => {})
  }
}
