import { spawnSync } from 'node:child_process'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { freeName, stemOf } from './branch-name.ts'

test.each([
  ['@claude please set the retry limit to 5', 'claude/set-retry-limit-5'],
  ['＠claude　Ｆｉｘ café’s https://example.test/x?y page', 'claude/fix-cafes-page'],
  ['これを@claudeに頼む', 'claude/task'],
  ['🎉🎉', 'claude/task'],
  [`use key_${'a1-'.repeat(12)} now`, 'claude/use-now'],
])('%s is named %s', (request, name) => {
  expect(stemOf('claude', request)).toBe(name)
})

test('git accepts the name for any handle and request', () => {
  const text = fc.oneof(fc.string(), fc.string({ unit: 'binary' }))
  const valid = (handle, request) =>
    spawnSync('git', ['check-ref-format', `refs/heads/${stemOf(handle, request)}`]).status === 0
  fc.assert(fc.property(text, text, valid), { seed: 1 })
})

test('a name can exist beside the others on any disk', () => {
  expect(freeName('a/b', ['A/B', 'a/b-2/c'], (name) => name !== 'a/b-3')).toBe('a/b-4')
  expect(freeName('a/b', ['a', 'a-b'], () => true)).toBe('a-b-2')
})
