import fc from 'fast-check'
import { join } from 'shlex'
import { expect, test } from 'vitest'
import { wordsOf } from './command.ts'

test('splits a line as a shell would, and expands nothing but a leading ~/', () => {
  expect(wordsOf(` ~/my\\ tools/agent --name="a b" '$HOME' $(id) * a~/b\r\n`, '/home/$&')).toEqual([
    '/home/$&/my tools/agent',
    '--name=a b',
    '$HOME',
    '$(id)',
    '*',
    'a~/b',
  ])
})

test('gives back any words that were quoted', () => {
  const word = fc.string({ unit: 'grapheme' }).map((text) => `-${text}`)
  const property = fc.property(fc.array(word), (args) => {
    expect(wordsOf(join(['agent', ...args]))).toEqual(['agent', ...args])
  })
  fc.assert(property, { seed: 1 })
})

test.each([
  ['', 'needs the command'],
  ['agent "acp', 'not closed'],
  ['cd app && agent', 'has "&&"'],
  ['agent 2>/dev/null', 'needs a shell'],
  ['KEY=secret agent', 'has "KEY=",'],
])('refuses %j, and says why', (line, cause) => {
  expect(() => wordsOf(line)).toThrow(cause)
})
