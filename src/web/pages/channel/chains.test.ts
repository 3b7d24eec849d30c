import { expect, test } from 'vitest'
import { exchangesOf } from './chains.ts'

const runsOf = (...links: string[]) =>
  links.map((link, seq) => {
    const [from, id] = link.split('>')
    return { id, seq, mentionId: from, wokenBy: from.startsWith('m') ? null : { runId: from } }
  })

const drawn = ({ runs, branches }) => [runs.map(({ id }) => id).join(''), ...branches.map(drawn)]
const draw = (...links) => exchangesOf(runsOf(...links)).map(({ chains }) => chains.map(drawn))

test('a hand-over goes on in its chain, and waking several starts branches', () => {
  expect(draw('m1>a', 'a>b', 'b>c', 'b>d', 'c>e')).toEqual([[['ab', ['ce'], ['d']]]])
})

test('runs of one mention are one exchange, and the one that moved last comes first', () => {
  expect(draw('m1>a', 'm1>b', 'm2>c', 'a>d')).toEqual([[['ad'], ['b']], [['c']]])
})

test('a run whose waker is too old to be listed starts an exchange', () => {
  expect(draw('x>a', 'a>b')).toEqual([[['ab']]])
})
