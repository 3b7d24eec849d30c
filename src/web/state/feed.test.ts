import fc from 'fast-check'
import { expect, test } from 'vitest'
import { LONGEST_FEED, trimmed, withMessage } from './feed.ts'

test('through any arrivals and trims, a feed is bounded, has no gap, and knows what it lacks', () => {
  const step = fc.record({ arrivals: fc.nat(600), trimAt: fc.option(fc.nat()) })
  fc.assert(
    fc.property(fc.array(step, { maxLength: 5 }), (steps) => {
      let feed = { messages: [{ id: '1', seq: 1 }], older: false, newer: false, stale: false }
      let total = 1
      for (const { arrivals, trimAt } of steps) {
        for (let n = 0; n < arrivals; n++) feed = withMessage(feed, { id: String(++total), seq: total })
        const read = feed.messages[(trimAt ?? 0) % feed.messages.length]
        if (trimAt !== null) feed = trimmed(feed, read.seq)
        const [first, last] = [feed.messages[0].seq, feed.messages.at(-1).seq]
        expect(feed.messages).toContain(read)
        expect(feed.messages.length).toBeLessThanOrEqual(LONGEST_FEED)
        expect(feed.messages).toHaveLength(last - first + 1)
        expect([feed.older, feed.newer]).toEqual([first > 1, last < total])
      }
    }),
    { seed: 1, numRuns: 30 },
  )
})
