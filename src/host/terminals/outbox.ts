import type { SentMessage } from '../../protocol/village.ts'
import { summarize } from '../providers/display.ts'
import type { Message } from './provider.ts'

const SHOWN = 20
const ORDER = ['held', 'sent', 'lost', 'delivered']

/** The messages for one terminal, oldest first. A message only ever moves on, and is `delivered` only once `sent`. */
export function createOutbox(earlier: SentMessage[]) {
  const messages = new Map(earlier.map((message) => [message.id, message]))
  const held = new Map<string, Message>()

  function advance(id: string, delivery: SentMessage['delivery']) {
    const message = messages.get(id)
    if (!message || ORDER.indexOf(delivery) <= ORDER.indexOf(message.delivery)) return
    if (delivery === 'delivered' && message.delivery === 'held') return
    messages.set(id, { ...message, delivery })
    held.delete(id)
  }

  return {
    advance,
    add(message: Message, at: number) {
      if (messages.has(message.id)) return
      messages.set(message.id, { id: message.id, excerpt: summarize(message.text), delivery: 'held', at })
      held.set(message.id, message)
    },
    loseRest() {
      for (const id of messages.keys()) advance(id, 'lost')
    },
    firstHeld: (): Message | undefined => held.values().next().value,
    held: () => [...held.values()],
    deliveryOf: (id: string) => messages.get(id)?.delivery,
    latest: () => [...messages.values()].slice(-SHOWN),
  }
}

/** Text with plain line ends, and with each control character as the symbol for it, so that none acts as a key. */
export const asPlainText = (text: string): string =>
  text
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, (control) =>
      control < ' ' ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : control === '\x7f' ? '\u2421' : '\ufffd',
    )
