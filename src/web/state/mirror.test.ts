import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createMirror } from './mirror.ts'
import { applyFeed, placeKey } from './state.ts'

const place = { channelId: 'c', threadId: null }
const applyPage = (state, { messages }) =>
  applyFeed(state, place, { messages, older: false, newer: false, stale: false }, { runs: [], tasks: [] })
const snapshot = {
  me: { id: 'me' },
  people: [],
  hosts: [],
  channels: [],
  agents: [],
  runs: [],
  tasks: [],
  requests: [],
}

test('a feed ends up with the latest of each message, however a fetch and live changes interleave', async () => {
  const point = fc.nat(12)
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(3), { maxLength: 12 }), point, point, point, async (edits, askedAt, a, b) => {
      const versions = edits.map((seq, version) => ({ ...place, id: `m${seq}`, seq, text: `v${version}` }))
      const stored = (count) =>
        [...new Map(versions.slice(0, count).map((item) => [item.id, item])).values()].sort((x, y) => x.seq - y.seq)
      // The hub reads its page after the call is made, and the answer may overtake frames or fall behind them.
      const [readAt, answeredAt] = [askedAt + a, askedAt + b]
      const mirror = createMirror(snapshot)
      const deliver = (from, to) => {
        const changes = versions.slice(from, to).map((message) => ({ type: 'message', message }))
        mirror.receive({ type: 'changes', seq: 0, changes })
      }

      deliver(0, askedAt)
      await mirror.fetch(async () => {
        deliver(askedAt, answeredAt)
        return { messages: stored(readAt), runs: [], tasks: [], more: false }
      }, applyPage)
      deliver(answeredAt, versions.length)
      expect(mirror.store.getState().feeds[placeKey(place)].messages).toEqual(stored(versions.length))
    }),
    { seed: 1, numRuns: 300 },
  )
})

test('a fetch that a snapshot overtakes is made again', async () => {
  const mirror = createMirror(snapshot)
  let calls = 0
  await mirror.fetch(async () => {
    if (++calls === 1) mirror.receive({ type: 'snapshot', epoch: 'e', seq: 0, snapshot })
    return { messages: [{ ...place, id: 'm', seq: 1, text: `read ${calls}` }], runs: [], tasks: [], more: false }
  }, applyPage)
  expect(mirror.store.getState().feeds[placeKey(place)]).toMatchObject({ stale: false, messages: [{ text: 'read 2' }] })
})
