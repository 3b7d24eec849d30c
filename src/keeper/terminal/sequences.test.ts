import fc from 'fast-check'
import { expect, test } from 'vitest'
import { wholeSequences, withoutQueries } from './sequences.ts'

const QUERIES = ['\x1b[c', '\x1b[>0c', '\x1b[6n', '\x1b[?2026$p', '\x1b[>q', '\x1b[?u', '\x1b[18t', '\x1bP+q544e\x1b\\']
const ASKING = [...QUERIES, '\x1b]11;?\x1b\\', '\x1b]4;1;?\x07', '\x1b]52;c;?\x07']
const DRAWING = ['text?', '日本', '\r\n', '\x1b[1;31m', '\x1b[2 q', '\x1b[>1u', '\x1b(B', '\x1b7', '\x1b]2;Why?\x07']
const LINK = '\x1b]8;;http://example.test/?a\x1b\\'

test('however output is cut, viewers get all that draws, in whole sequences, and no query', () => {
  const parts = fc.array(fc.constantFrom(...ASKING, ...DRAWING, LINK))
  fc.assert(
    fc.property(parts, fc.infiniteStream(fc.integer({ min: 1, max: 12 })), (output, sizes) => {
      const whole = wholeSequences()
      let shown = ''
      for (let rest = output.join(''), size = 0; rest; rest = rest.slice(size)) {
        size = sizes.next().value
        shown += withoutQueries(whole(rest.slice(0, size)))
      }
      expect(shown).toBe(output.filter((part) => !ASKING.includes(part)).join(''))
    }),
    { seed: 1, numRuns: 500 },
  )
})

test('a sequence that never ends is not held for ever', () => {
  const text = `\x1b]2;${'x'.repeat(200_000)}`
  expect(wholeSequences()(text)).toBe(text)
})
