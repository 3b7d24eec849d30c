import { spawnSync } from 'node:child_process'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { freeName, placeholderOf, retitled } from './branch-name.ts'

test.each([
  ['Set the retry limit to 5', 'claude/set-retry-limit-5'],
  ['＠claude　Ｆｉｘ café’s https://example.test/x?y page', 'claude/fix-cafes-page'],
  ['上限を5にする', undefined],
  ['🎉🎉', undefined],
  [`Use key_${'a1-'.repeat(12)} now`, 'claude/use-now'],
])('%s is named %s', (title, name) => {
  expect(retitled(placeholderOf('claude'), title)).toBe(name)
})

test('git accepts the name for any handle and title', () => {
  const text = fc.oneof(fc.string(), fc.string({ unit: 'binary' }))
  const valid = (handle, title) => {
    const name = retitled(placeholderOf(handle), title) ?? placeholderOf(handle)
    return spawnSync('git', ['check-ref-format', `refs/heads/${name}`]).status === 0
  }
  fc.assert(fc.property(text, text, valid), { seed: 1 })
})

test('a name can exist beside the others on any disk', () => {
  expect(freeName('a/b', ['A/B', 'a/b-2/c'], (name) => name !== 'a/b-3')).toBe('a/b-4')
  expect(freeName('a/b', ['a', 'a-b'], () => true)).toBe('a-b-2')
})
