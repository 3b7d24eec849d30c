import fc from 'fast-check'
import { expect, test } from 'vitest'
import { covers, scopeOf } from './grants.ts'

const OUTSIDE = { type: 'outside' }
const command = (command, edge = undefined) => ({ subject: { type: 'command', command }, edge })
const folder = (folder, access) => ({
  subject: { type: 'tool', name: 'Read' },
  edge: { type: 'folder', folder, access },
})
const host = (host) => ({ subject: { type: 'host', host }, edge: { type: 'host', host } })
const edit = (edge = undefined) => ({ subject: { type: 'edit', paths: ['a'], diff: '' }, edge })

test.each([
  ['npm test -- a.test.js', 'npm test'],
  ['npm run build 2>&1', 'npm run build'],
  ['git commit -m "Fix it; soon"', 'git commit'],
  ['./gradlew check', './gradlew'],
  ['git -c core.pager=x log', null],
  ['bash run.sh', null],
  ['/usr/bin/env make', null],
  ['CI=1 make test', null],
  ['make test && make clean', null],
])('allowing %j covers commands that start with %j', (text, start) => {
  expect(scopeOf(command(text))).toEqual({ type: 'command', command: start ?? text, exact: !start, outside: false })
})

test.each([
  [command('npm test'), command('npm  test --watch'), true],
  [command('npm test'), command('npm testing'), false],
  [command('npm test'), command('npm test', OUTSIDE), false],
  [command('npm test', OUTSIDE), command('npm test'), true],
  [command('a | b'), command('a | b'), true],
  [command('a | b'), command('a | b c'), false],
  [folder('/code/a', 'read'), folder('/code/a/src', 'read'), true],
  [folder('/code/a', 'read'), folder('/code/ab', 'read'), false],
  [folder('/code/a', 'read'), folder('/code/a', 'write'), false],
  [host('example.test'), host('example.test'), true],
  [host('example.test'), host('a.example.test'), false],
  [edit(), edit(), true],
  [edit(), edit(OUTSIDE), false],
])('a grant for %j covers %j: %j', (granted, asked, expected) => {
  expect(covers(scopeOf(granted), asked)).toBe(expected)
})

test('a command that starts as a granted one cannot bring another along', () => {
  const scope = scopeOf(command('npm test'))
  const sign = fc.constantFrom(';', '&', '|', '\n', '\r', '>', '<', '$(', '`', '"$(x)"', '"`x`"', '\\', '(', '#')
  const plain = fc.stringMatching(/^[a-z -]*$/)
  fc.assert(
    fc.property(plain, sign, plain, (a, sign, b) => !covers(scope, command(`npm test ${a}${sign}${b}x`))),
    { seed: 1 },
  )
})
