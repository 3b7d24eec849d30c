import { hash } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { SentMessage } from '../../protocol/village.ts'
import { readJsonFile, unlessUnreadable } from '../../system/json-file.ts'
import { replaceFile } from '../../system/replace-file.ts'
import { asObjects, type Json } from '../providers/json.ts'
import { createOutbox, type Outbox } from '../sessions/outbox.ts'

/** Of the delivered messages of all sessions together. A key that is older than these could be sent again. */
const KEPT = 1000

type Kept = SentMessage & { sessionId: string }

/** What the provider is given as the message's id, and writes into its record. */
export const messageIdOf = (sessionId: string, key: string): string =>
  hash('sha256', `${sessionId}\n${key}`).replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5')

const load = (file: string) =>
  asObjects(unlessUnreadable(() => readJsonFile<Json>(file))?.messages) as unknown as Kept[]

export type Outboxes = ReturnType<typeof openOutboxes>

/** The outboxes of external sessions, kept in one file across restarts. */
export function openOutboxes(stateDir: string) {
  const file = join(stateDir, 'outbox.json')
  const stored = load(file)
  const outboxes = new Map<string, Outbox>()

  function of(id: string): Outbox {
    const earlier = () => stored.flatMap(({ sessionId, ...message }) => (sessionId === id ? message : []))
    const outbox = outboxes.get(id) ?? createOutbox(earlier())
    outboxes.set(id, outbox)
    return outbox
  }

  function save() {
    const all = [...outboxes].flatMap(([sessionId, outbox]) => outbox.all().map((sent) => ({ sessionId, ...sent })))
    const delivered = all.filter(({ delivery }) => delivery === 'delivered').sort((a, b) => b.at - a.at)
    const old = new Set(delivered.slice(KEPT))
    mkdirSync(stateDir, { recursive: true, mode: 0o700 })
    replaceFile(file, JSON.stringify({ messages: all.filter((message) => !old.has(message)) }))
  }

  for (const { sessionId } of stored) of(sessionId)
  return {
    of,
    save,

    /** Advances the pending messages that `picks` selects, and returns the provider's ids for them. */
    advance(sessionId: string, delivery: 'delivered' | 'lost', picks = (_messageId: string) => true): string[] {
      const outbox = of(sessionId)
      const picked = outbox.withDelivery('sent').filter(({ id }) => picks(messageIdOf(sessionId, id)))
      for (const { id } of picked) outbox.advance(id, delivery)
      try {
        if (picked.length > 0) save()
      } catch (error) {
        // A full disk must not stop states from being reported. The provider's record says the same after a restart.
        console.error(error)
      }
      return picked.map(({ id }) => messageIdOf(sessionId, id))
    },
  }
}
