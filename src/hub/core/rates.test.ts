import { expect, test } from 'vitest'
import { limits } from '../../protocol/limits.ts'
import { createRates } from './rates.ts'

test('each caller has a minute’s worth of each kind, and a refusal uses none of it', () => {
  let now = 0
  const { count } = createRates(() => now)
  for (let n = 1; n < limits.perMinute.posts; n++) count('posts', 'a', 'short')
  expect(() => count('posts', 'a', 'x'.repeat(1001))).toThrow('10000 a minute')
  count('posts', 'a')
  now = 59_999
  expect(() => count('posts', 'a')).toThrow('Wait a minute')
  count('posts', 'b')
  count('toolCalls', 'a')
  now = 60_000
  expect(() => count('posts', 'a')).not.toThrow()
})
