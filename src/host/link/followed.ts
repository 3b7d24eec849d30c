import { setTimeout as sleep } from 'node:timers/promises'
import type { HubCalls } from '../../protocol/link.ts'
import type { EventBatch, SessionEvent } from '../../protocol/session-events.ts'
import { initialSession, reduceSession } from '../../protocol/session-state.ts'
import type { Conversations } from '../approvals/conversations.ts'
import type { Secrets } from '../secrets/known.ts'
import type { Session } from '../sessions/session.ts'
import { eventHider } from './secrets.ts'

/** Streamed text comes a few letters at a time, and is passed on this often. */
const TYPING_MS = 80
const RETRY_MS = 1000

export interface Surroundings {
  hub: HubCalls
  secrets: Secrets
  conversations: Conversations
  closing: AbortSignal
}

/** A session, and whether its events go to the hub yet. */
export interface Followed {
  session: Session
  /** False once the session has failed or ended unobserved, which makes one that was started early useless. */
  sound(): boolean
  /** Sends the hub all events so far, and each later one. */
  report(): Promise<void>
}

/**
 * Merges batches into as few as possible. The hub may already have some from before `since`, and can skip them only if
 * they stay separate.
 */
function joined(batches: EventBatch[], since: number): EventBatch[] {
  const split = batches.findLastIndex(({ at }) => at < since) + 1
  const earlier = batches.slice(0, split)
  const later = batches.slice(split)
  const last = later.at(-1)
  return last ? [...earlier, { ...last, events: later.flatMap(({ events }) => events) }] : earlier
}

/** Listens to a session at once, but holds its events back until the hub knows of it. */
export function follow(session: Session, { hub, secrets, conversations, closing }: Surroundings): Followed {
  const sessionId = session.id
  const held: EventBatch[] = []
  const hide = eventHider(secrets)
  const since = Date.now()
  let state = initialSession(since)
  let streamed = ''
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

  /** Each frame has all of the text, so one that is lost does no harm. */
  async function stream(): Promise<void> {
    if (state.typing === streamed || closing.aborted) return
    streamed = state.typing
    await hub.stream({ sessionId, text: streamed }).catch(() => {})
  }

  /** Returns what the hub should record of an event. For streamed text, that is only that a retry has ended. */
  function take(event: SessionEvent): SessionEvent[] {
    const { retrying } = state
    state = reduceSession(state, event, since)
    if (event.type !== 'typing') return [event]
    return retrying ? [{ ...event, text: '' }] : []
  }

  function flush(): Promise<void> {
    clearTimeout(timer)
    timer = undefined
    for (const batch of joined(held.splice(0), since)) sent = sent.then(() => send(batch))
    sent = sent.then(stream)
    return sent
  }

  session.listen({
    async onEvents(batch) {
      const events = batch.events.flatMap(hide).flatMap(take)
      if (events.length > 0) held.push({ ...batch, events })
      for (const event of events) {
        if (event.type === 'info' && event.providerSessionId) conversations.add(event.providerSessionId)
      }
      if (!reporting) return
      if (events.length > 0) return flush()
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
