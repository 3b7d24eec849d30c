import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { ENGINES, needs, useDatabases } from '../../../test/support/databases.ts'
import { indexedWords, termsOf } from '../../protocol/words.ts'
import { findWords, setManyWords, setWords } from './word-index.ts'

const databases = useDatabases()

describe.each(ENGINES)('on %s', (engine) => {
  needs(engine)

  /** An index of texts, numbered from 1. */
  async function indexOf(texts) {
    const { db } = await databases.open(await databases.create(engine))
    const rows = texts.map((text, i) => ({ seq: i + 1, words: indexedWords(text) }))
    await setManyWords(db, 'messages', rows)
    const find = (text, before = Number.MAX_SAFE_INTEGER, limit = 500) =>
      findWords(db, 'messages', termsOf(text), before, limit)
    return { find, set: (seq, text) => setWords(db, 'messages', seq, indexedWords(text)) }
  }

  test('a search finds exactly the texts that have its phrases and starts of words', async () => {
    const word = fc.constantFrom(...'time timeout timeOuts Élève elev 認証 証明 認 or NEAR 42 😀 𐐨𐐩𐐪 x\0y'.split(' '))
    const phrase = (maxLength) => fc.array(word, { minLength: 1, maxLength }).map((words) => words.join(' '))
    const texts = fc.sample(phrase(8), { seed: 1, numRuns: 200 })
    const { find } = await indexOf(texts)
    const piece = fc.oneof(
      phrase(1),
      phrase(2).map((text) => `"${text}"`),
      phrase(2).map((text) => text.replace(' ', '/')),
    )
    const lines = texts.map((text) => ` ${indexedWords(text)} `)
    for (const pieces of fc.sample(fc.array(piece, { minLength: 1, maxLength: 2 }), { seed: 2, numRuns: 150 })) {
      const query = pieces.join(' ')
      const wanted = termsOf(query).map(({ words, prefix }) => ` ${words.join(' ')}${prefix ? '' : ' '}`)
      const expected = lines.flatMap((line, i) => (wanted.every((part) => line.includes(part)) ? i + 1 : []))
      expect(await find(query), query).toEqual(expected.reverse())
    }
  })

  test('old matches are found behind many newer texts, also by a start that many words share', async () => {
    const { find } = await indexOf(
      Array.from({ length: 3000 }, (_, i) => `common ticket${i + 1}x ${i < 3 ? 'rare' : ''}`),
    )
    expect(await find('rar common')).toEqual([3, 2, 1])
    expect(await find('rare', 3, 1)).toEqual([2])
    expect(await find('common', 2500, 2)).toEqual([2499, 2498])
    expect(await find('tick', 2500, 2)).toEqual([2499, 2498])
    expect(await find('ticket299', 2992)).toEqual([2991, 2990, 299])
  })

  test('a changed text is found by its new words only', async () => {
    const { find, set } = await indexOf(['heron', 'heron'])
    await set(1, 'walrus')
    await set(2, '')
    expect([await find('her'), await find('wal')]).toEqual([[], [1]])
  })

  test('very long words and texts are searched to their ends', async () => {
    const long = 'ж'.repeat(5000)
    const distinct = Array.from({ length: 40_000 }, (_, i) => `${i}`.padStart(30, 'w')).join(' ')
    const { find } = await indexOf([`${long}a after`, `${'again '.repeat(20_000)}and done`, `${distinct} last words`])
    expect(await find(long.slice(0, 400))).toEqual([1])
    expect(await find(`"${long}a after"`)).toEqual([1])
    expect(await find(`${long}b`)).toEqual([])
    expect(await find('"again and done"')).toEqual([2])
    expect(await find('"done again"')).toEqual([])
    expect(await find('"last words"')).toEqual([3])
  })
})
