import fc from 'fast-check'
import { expect, test } from 'vitest'
import { head, tail } from './ends.ts'
import { characters } from './text.ts'

test('head and tail keep as many whole characters as fit', () => {
  const texts = fc.string({ unit: fc.constantFrom('a', 'e\u0301', '語', '😀', '👨‍👩‍👧', '👍🏽', '🇯🇵', '🇫', '\r\n') })
  const property = fc.property(texts, fc.nat(30), (text, max) => {
    const all = characters(text)
    const longest = (cut) => all.map((_, dropped) => cut(dropped).join('')).find(({ length }) => length <= max) ?? ''
    expect(head(text, max)).toBe(longest((dropped) => all.slice(0, all.length - dropped)))
    expect(tail(text, max)).toBe(longest((dropped) => all.slice(dropped)))
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})
