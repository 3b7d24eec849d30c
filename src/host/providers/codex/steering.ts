import { asText, type Json } from '../json.ts'
import type { Wire } from '../provider.ts'
import type { Client, Then } from './client.ts'

/** Stands in for a text that had to be injected, since only a turn's input gets a receipt. */
const POINTER = 'Read the new message above.'

/**
 * Messages for the turn under way. Codex can drop one when that turn is cut short, and can accept one too late for the
 * model to see it, so each is tracked until the model has responded after it.
 */
export function followSteering(wire: Wire, client: Client, onTurnAsked: Then) {
  /** By receipt. */
  const unread = new Map<string, { texts: string[]; sent: boolean }>()
  let isUnseen = false

  function send(threadId: string, key: string, texts: string[]) {
    const say = (text: string) => client.say(threadId, text, key, onTurnAsked)
    if (!texts.some((text) => text.includes('$'))) return say(texts.join('\n\n'))
    client.inject(threadId, texts, (result, error) => (error ? onTurnAsked(result, error) : say(POINTER)))
  }

  return {
    add: (key: string, texts: string[]) => unread.set(key, { texts, sent: false }),

    /** Takes each item of the thread as it starts. */
    onItem({ type, clientId }: Json) {
      const key = asText(clientId)
      if (type !== 'userMessage') isUnseen = false
      if (!unread.delete(key)) return
      isUnseen = true
      wire.emit({ type: 'read', key })
    },

    /** Sends the next message, for a thread with no call under way. Once it is at rest, what it has not taken is lost. */
    goOn(threadId: string, isAtRest: boolean) {
      const next = [...unread].find(([, { sent }]) => !sent || isAtRest)
      if (next) {
        const [key, message] = next
        message.sent = true
        send(threadId, key, message.texts)
      } else if (isUnseen && isAtRest) {
        isUnseen = false
        client.call('turn/start', { threadId, input: [] }, onTurnAsked)
      }
    },

    drop() {
      unread.clear()
      isUnseen = false
    },
  }
}
