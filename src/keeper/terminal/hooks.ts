import { hash } from 'node:crypto'
import { hookPaths, type RelayedCall, TOLD_LENGTH } from '../../protocol/keeper.ts'
import type { Keeper } from '../child.ts'
import { openRelay } from '../relay.ts'

/** A hook may carry a whole file, and the CLI shows a refusal as an error. */
const MAX_BODY_LENGTH = 64_000_000
const MAX_ITEMS = 100

function shorten(_key: string, value: unknown) {
  if (Array.isArray(value)) return value.slice(0, MAX_ITEMS)
  return typeof value === 'string' ? value.slice(0, TOLD_LENGTH) : value
}

function shortened(body: string): string {
  try {
    return JSON.stringify(JSON.parse(body), shorten)
  } catch {
    return ''
  }
}

/**
 * Journals a CLI's hooks. The CLI waits for each hook's answer, and the answer waits for `typed`. So whatever was being
 * typed when a hook came has reached the CLI before it continues, perhaps to a dialog.
 */
export async function openHooks(token: string, record: Keeper['record'], typed: () => Promise<void>) {
  const asked = new Set<number>()
  const expected = hash('sha256', `Bearer ${token}`)

  const answer = (id: number, body: string) =>
    relay.reply({ type: 'reply', id, status: 200, headers: { 'content-type': 'application/json' }, body })

  function onCall({ id, path, body }: RelayedCall) {
    if (path === hookPaths.ask) {
      asked.add(id)
      return record({ type: 'hook', body, call: id })
    }
    record({ type: 'hook', body: shortened(body) })
    void typed().then(() => answer(id, '{}'))
  }

  const relay = await openRelay(onCall, {
    maxBodyLength: MAX_BODY_LENGTH,
    admits: ({ headers: { host, origin, authorization = '' }, socket }) =>
      host === `127.0.0.1:${socket.localPort}` && origin === undefined && hash('sha256', authorization) === expected,
    onEnd: (call, answered) => asked.delete(call) && record({ type: 'hook-ended', call, answered }),
  })
  // A host reads held calls in the journal.
  return { relay: { ...relay, held: () => [] }, answer }
}
