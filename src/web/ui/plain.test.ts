import { expect, test } from 'vitest'
import { excerptOf, termsOf } from '../../protocol/words.ts'
import { plain, plainExcerpt } from './plain.ts'

test('an excerpt loses its signs and keeps its marks', () => {
  const { excerpt, marks } = plainExcerpt(excerptOf('In `retry.ts`, **five** tries', termsOf('retry five tries')))
  expect(excerpt).toBe('In retry.ts, five tries')
  expect(marks.map((mark) => excerpt.slice(...mark))).toEqual(['retry', 'five', 'tries'])
})

test.for(['2 ** 3 ** 4', 'a**b + c**d', 'src/**/*.ts and test/**', '**/a and b/**', 'one ` sign'])(
  '%s stays as it is',
  (text) => {
    expect(plain(text)).toBe(text)
  },
)
