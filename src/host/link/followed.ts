import { setTimeout as sleep } from 'node:timers/promises'
import type { HubCalls } from '../../protocol/link.ts'
import type { EventBatch } from '../../protocol/session-events.ts'
import type { Secrets } from '../secrets/known.ts'
import type { Session } from '../sessions/session.ts'
import { eventHider } from './secrets.ts'

/** Streamed text comes a few letters at a time, and is passed on this often. */
const TYPING_MS = 80
const RETRY_MS = 1000

/** A session, and whether its events go to the hub yet. */
export interface Followed {
  session: Session
  /** False once the session has failed or ended unobserved, which makes one that was started early useless. */
  sound(): boolean
  /** Sends the hub all events so far, and each later one. */
  report(): Promise<void>
}

/** Listens to a session at once, but holds its events back until the hub knows of it. */
export function follow(session: Session, hub: HubCalls, secrets: Secrets, closing: AbortSignal): Followed {
  const sessionId = session.id
  const held: EventBatch[] = []
  const hide = eventHider(secrets)
  let reporting = false
  let sent = Promise.resolve()
  let timer: NodeJS.Timeout | undefined

  /** A batch that the hub could not record, as on a full disk, is sent again: a lost `idle` would hang its run. */
  async function send(batch: EventBatch): Promise<void> {
    while (!closing.aborted) {
      try {
        return await hub.report({ sessionId, batch })
      } catch {
        await sleep(RETRY_MS, undefined, { ref: false })
      }
    }
  }

  function flush(): Promise<void> {
    clearTimeout(timer)
    timer = undefined
    const last = held.at(-1)
    const events = held.splice(0).flatMap((batch) => batch.events)
    if (last) sent = sent.then(() => send({ ...last, events }))
    return sent
  }

  session.listen({
    async onEvents(batch) {
      const events = batch.events.flatMap(hide)
      if (events.length === 0) return
      held.push({ ...batch, events })
      if (!reporting) return
      if (events.some(({ type }) => type !== 'typing')) return flush()
      timer ??= setTimeout(flush, TYPING_MS).unref()
    },
    onToolCall: (call) => hub.callTool({ sessionId, call }),
  })

  return {
    session,
    sound: () => !held.some(({ events }) => events.some(({ type }) => type === 'failed' || type === 'exited')),
    report() {
      reporting = true
      return flush()
    },
  }
}
