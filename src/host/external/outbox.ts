import { hash } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { SentMessage } from '../../protocol/village.ts'
import { readJsonFile, unlessUnreadable } from '../../system/json-file.ts'
import { replaceFile } from '../../system/replace-file.ts'
import { summarize } from '../providers/display.ts'
import { asObjects, type Json } from '../providers/json.ts'

const SHOWN = 20
/** Of all sessions together. A key that is older than these could be sent again. */
const KEPT = 1000

type Kept = SentMessage & { sessionId: string }

/** What the provider is given as the message's id, and writes into its record. */
export const messageIdOf = (sessionId: string, key: string): string =>
  hash('sha256', `${sessionId}\n${key}`).replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5')

const load = (file: string) =>
  asObjects(unlessUnreadable(() => readJsonFile<Json>(file))?.messages) as unknown as Kept[]

/** The messages that Thorp has sent to external sessions, kept across restarts. */
export function createOutbox(stateDir: string) {
  const file = join(stateDir, 'outbox.json')
  let messages = load(file)

  function save(next: Kept[]) {
    mkdirSync(stateDir, { recursive: true, mode: 0o700 })
    replaceFile(file, JSON.stringify({ messages: next }))
    messages = next
  }

  const of = (id: string) => messages.filter(({ sessionId }) => sessionId === id)
  const find = (sessionId: string, key: string) => of(sessionId).find(({ id }) => id === key)

  function mark(some: Kept[], delivery: Kept['delivery']) {
    if (some.length === 0) return
    for (const message of some) message.delivery = delivery
    try {
      save(messages)
    } catch (error) {
      // A full disk must not stop states from being reported. The provider's record says the same after a restart.
      console.error(error)
    }
  }

  const waiting = (sessionId: string) => of(sessionId).filter(({ delivery }) => delivery === 'sent')

  return {
    find,
    shown: (sessionId: string): SentMessage[] =>
      of(sessionId)
        .slice(-SHOWN)
        .map(({ sessionId: _, ...message }) => message),

    add(sessionId: string, id: string, text: string) {
      save([...messages.slice(1 - KEPT), { sessionId, id, excerpt: summarize(text), delivery: 'sent', at: Date.now() }])
    },

    remove: (sessionId: string, key: string) => save(messages.filter((message) => message !== find(sessionId, key))),

    confirm(sessionId: string, messageIds: string[]) {
      const taken = waiting(sessionId).filter(({ id }) => messageIds.includes(messageIdOf(sessionId, id)))
      mark(taken, 'delivered')
    },

    /** Gives up on what a session that has ended did not take in, and returns those messages' ids. */
    lose(sessionId: string): string[] {
      const lost = waiting(sessionId)
      mark(lost, 'lost')
      return lost.map(({ id }) => messageIdOf(sessionId, id))
    },
  }
}
