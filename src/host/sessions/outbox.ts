import { ProblemError } from '../../protocol/problem.ts'
import type { SentMessage } from '../../protocol/village.ts'
import { summarize } from '../providers/display.ts'
import type { Message } from '../providers/provider.ts'

/** Of delivered messages. The others are all listed. */
const LISTED = 20
const ORDER = ['held', 'sent', 'lost', 'delivered']

export type Outbox = ReturnType<typeof createOutbox>

/**
 * The messages for one session, oldest first. A message's state only moves forward, and it is `delivered` only after
 * `sent`.
 */
export function createOutbox(earlier: SentMessage[] = []) {
  const messages = new Map(earlier.map((message) => [message.id, message]))
  const all = () => [...messages.values()]
  const withDelivery = (...wanted: SentMessage['delivery'][]): Message[] =>
    all().flatMap(({ id, text = '', delivery }) => (wanted.includes(delivery) ? { id, text } : []))

  function advance(id: string, delivery: SentMessage['delivery']) {
    const message = messages.get(id)
    if (!message || ORDER.indexOf(delivery) <= ORDER.indexOf(message.delivery)) return
    if (delivery === 'delivered' && message.delivery === 'held') return
    const { text, ...rest } = message
    // From then on the provider's own record has the text.
    messages.set(id, { ...(delivery === 'delivered' ? rest : message), delivery })
  }

  return {
    all,
    advance,
    withDelivery,
    deliveryOf: (id: string) => messages.get(id)?.delivery,
    remove: (id: string) => messages.delete(id),

    add({ id, text }: Message, at: number) {
      if (!messages.has(id)) messages.set(id, { id, excerpt: summarize(text), text, delivery: 'held', at })
    },

    /** Gives up on all that is not delivered. */
    loseRest() {
      for (const id of messages.keys()) advance(id, 'lost')
    },

    /** The whole text of a message that was not delivered. */
    textOf(id: string): string {
      const text = messages.get(id)?.text
      if (!text) throw new ProblemError('noSuchUndelivered')
      return text
    },

    listed: () => all().filter(({ delivery }, index) => delivery !== 'delivered' || index >= messages.size - LISTED),
  }
}

/** Text with plain line ends, and with each control character as the symbol for it, so that none acts as a key. */
export const asPlainText = (text: string): string =>
  text
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, (control) =>
      control < ' ' ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : control === '\x7f' ? '\u2421' : '\ufffd',
    )
