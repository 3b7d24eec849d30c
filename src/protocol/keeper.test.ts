import fc from 'fast-check'
import { expect, test } from 'vitest'
import { lineSplitter } from './keeper.ts'

test('gives the same lines however a text is cut into pieces, and marks only those that are too long', () => {
  const piece = fc.string({ unit: fc.constantFrom('a', '\n', '\r', '\u2028', '語', '🎉') })
  const property = fc.property(fc.array(piece), fc.integer({ min: 1, max: 30 }), (pieces, max) => {
    const finished = pieces.join('').split('\n').slice(0, -1)
    expect(pieces.flatMap(lineSplitter(max))).toEqual(
      finished.filter(Boolean).map((line) => (line.length <= max ? line : `${line.slice(0, 200)}…`)),
    )
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})
