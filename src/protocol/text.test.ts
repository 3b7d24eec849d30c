import fc from 'fast-check'
import { expect, test } from 'vitest'
import { characters, cut, normalName, oneLine } from './text.ts'

const pieces = fc.constantFrom(
  'a',
  ' ',
  'é',
  'e\u0301',
  '語',
  '😀',
  '👨‍👩‍👧',
  '👍🏽',
  '🇯🇵',
  '🇫',
  '\r\n',
  '\u200d',
  '\u0301',
)
const texts = fc.array(pieces, { maxLength: 500, size: 'max' }).map((parts) => parts.join(''))

test('characters agrees with segmenting the whole text at once', () => {
  const whole = (text) => Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment)
  const property = fc.property(texts, (text) => void expect(characters(text)).toEqual(whole(text)))
  fc.assert(property, { seed: 1, numRuns: 100 })
})

test.each(['\u0301', '\u{e0100}', '\u200d😀'])(
  'a character that goes on for ever with %j cannot outgrow a cut',
  (mark) => {
    const text = `b😀${mark.repeat(30_000)}${'語'.repeat(10_000)}`
    expect(characters(text).join('') === text).toBe(true)
    const { kept } = cut(text, 10)
    expect(kept.length).toBeLessThan(640)
    expect(kept).not.toMatch(/\p{Cs}/u)
  },
)

test('cut splits no character and counts the rest in the same unit', () => {
  const property = fc.property(texts, fc.nat(300), (text, max) => {
    const { kept, rest } = cut(text, max)
    expect(characters(kept)).toEqual(characters(text).slice(0, max))
    expect(characters(kept).length + rest).toBe(characters(text).length)
  })
  fc.assert(property, { seed: 2, numRuns: 100 })
})

test('oneLine folds lines and controls, and marks a cut', () => {
  expect(oneLine(' a\r\n\tb\u001b[31m ', 20)).toBe('a b [31m')
  expect(oneLine('👨‍👩‍👧'.repeat(3), 3)).toBe('👨‍👩‍👧'.repeat(3))
  expect(oneLine('👨‍👩‍👧'.repeat(4), 3)).toBe(`${'👨‍👩‍👧'.repeat(2)}…`)
})

test('normalName takes a name as people type it', () => {
  expect([' ＃Général ', '@Claude', '＠ｃｏｄｅｘ'].map(normalName)).toEqual(['général', 'claude', 'codex'])
})
