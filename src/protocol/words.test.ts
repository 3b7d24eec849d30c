import fc from 'fast-check'
import { expect, test } from 'vitest'
import { excerptOf, indexedWords, termsOf } from './words.ts'

test('indexed words and terms never hold a sign that the index would read as syntax', () => {
  const property = fc.property(fc.string({ unit: 'binary', maxLength: 40 }), (text) => {
    const words = [...indexedWords(text).split(' '), ...termsOf(text).flatMap((term) => term.words)]
    for (const word of words) expect(word).toMatch(/^[a-z\d\P{ASCII}]*$/u)
  })
  fc.assert(property, { seed: 1, numRuns: 1000 })
})

test('an excerpt of any text marks a word taken from it, and splits no character', () => {
  const word = fc.constantFrom('élève', '認証', 'retryLimit', '👨‍👩‍👧', 'ｶﾞｲﾄﾞ', 'x')
  const property = fc.property(fc.array(word, { minLength: 1, maxLength: 200, size: 'max' }), fc.nat(), (words, n) => {
    const { excerpt, marks } = excerptOf(words.join(' \n'), termsOf(words[n % words.length]))
    expect(excerpt.slice(...marks[0])).toBe(words[n % words.length])
    expect(excerpt.isWellFormed()).toBe(true)
  })
  fc.assert(property, { seed: 2, numRuns: 100 })
})
