import fc from 'fast-check'
import { expect, test } from 'vitest'
import { findMentions } from '../../protocol/mentions.ts'
import { detailsOf, parsePull } from '../records/pulls.ts'
import { mentionOf } from './comments.ts'
import { materialOf } from './material.ts'
import { pauseAfter } from './pace.ts'

const open = { state: 'open', checks: [] }
const pending = { state: 'open', checks: [{ state: 'pending' }] }

test.each([
  ['just changed', open, null, 0, 3],
  ['quiet for ten minutes', open, null, 600, 60],
  ['quiet for a day', open, null, 86_400, 300],
  ['pending for ten minutes', pending, null, 600, 10],
  ['pending for a day', pending, null, 86_400, 300],
  ['unreachable', pending, { code: 'forgeUnreachable' }, 0, 10],
  ['rate limited', pending, { code: 'forgeRateLimited', params: { seconds: 900 } }, 0, 900],
])('the pause for a pull request that is %s', (_, snapshot, problem, quietSeconds, seconds) => {
  expect(pauseAfter({ snapshot, changedAt: 0 }, problem, quietSeconds * 1000)).toBe(seconds * 1000)
})

test('a pull request that the first release stored keeps its checks, and what the agent has had', () => {
  const checks = ['a', 'b'].map((id) => ({ id, name: id, state: 'failed', url: null, text: '' }))
  const stored = { number: 1, sight: { state: 'open', head: 'abc', checks, reviews: [] }, handed: ['a'] }
  expect(detailsOf(parsePull(JSON.stringify(stored)))).toMatchObject({
    report: { state: 'open', head: 'abc', waiting: 1 },
    checks: [{ handing: 'handed' }, { handing: 'waiting' }],
  })
})

test('no path or quoted line mentions anyone', () => {
  const text = fc.string({ unit: fc.constantFrom('`', '```', '~~~', '\n', '\r', ' ', '\\', '@codex', 'a', '- ') })
  const property = fc.property(text, text, (path, quote) => {
    const mention = mentionOf('claude', [{ path, quote, line: 1, text: 'Ask @acp' }])
    expect(findMentions(mention).map(({ handle }) => handle)).toEqual(['claude', 'acp'])
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})

test('what does not fit in one hand-over is left for the next, and one huge review says what it lacks', () => {
  const comments = Array(30).fill({ path: 'a', line: 1, text: 'x'.repeat(10_000) })
  const reviews = ['first', 'second'].map((id) => ({ id, author: id, verdict: 'changes', text: '', comments }))
  const { ids, text } = materialOf({ number: 1, url: '' }, { checks: [], reviews })
  expect(ids).toEqual(['first'])
  expect(text).toContain('{"commentsLeftOut":21}')
})
