import fc from 'fast-check'
import { expect, test } from 'vitest'
import { initialSession, reduceSession } from './session-state.ts'

const id = fc.constantFrom('a', 'b', 'c')
const subagentId = fc.option(id, { nil: undefined })
const problem = fc.constant({ code: 'unexpected' })
const event = (type, fields = {}) => fc.record({ type: fc.constant(type), ...fields })
const liveEvent = fc.oneof(
  event('working'),
  event('idle'),
  event('retrying', { cause: id }),
  event('text', { text: id, subagentId }),
  event('tool-started', { tool: fc.record({ id, subagentId }) }),
  event('tool-ended', { id }),
  event('request-opened', { request: fc.record({ id, subagentId }) }),
  event('request-closed', { id }),
  event('subagent-started', { id, description: id }),
  event('subagent-ended', { id }),
  event('usage', { usage: fc.record({ usd: fc.nat() }) }),
  event('turn-ended'),
  event('failed', { problem }),
)
const history = fc.array(liveEvent, { maxLength: 60, size: 'max' })
const play = (events, from = initialSession(-1)) => events.reduce(reduceSession, from)
const check = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 300 })

test('needs help exactly while a request is open, lists nothing twice, and dates each change of status', () => {
  check(history, (events) => {
    let state = initialSession(-1)
    for (const [at, next] of events.entries()) {
      const before = state
      const copy = structuredClone(before)
      state = reduceSession(before, next, at)
      expect(before).toEqual(copy)
      expect(state.status === 'needs-help').toBe(state.requests.length > 0)
      expect(state.since).toBe(state.status === before.status ? before.since : at)
      for (const list of [state.tools, state.requests, state.subagents]) {
        expect(new Set(list.map((item) => item.id)).size).toBe(list.length)
      }
    }
  })
})

test('an exit closes everything, and nothing after it counts', () => {
  check(history, history, (before, after) => {
    const ended = play([...before, { type: 'exited' }])
    expect(ended).toMatchObject({ status: ended.problem ? 'error' : 'done', tools: [], requests: [], subagents: [] })
    expect(play(after, ended)).toBe(ended)
  })
})

test('a sub-agent’s end leaves its parent’s activity, tools and requests alone', () => {
  check(history, id, (events, child) => {
    const own = ({ activity, tools, requests }) => [
      activity,
      [...tools, ...requests].filter((item) => !item.subagentId),
    ]
    const state = play(events)
    expect(own(play([{ type: 'subagent-ended', id: child }], state))).toEqual(own(state))
  })
})

test('cost is the last running total', () => {
  expect(play([0.1, 0.25, 0.4].map((usd) => ({ type: 'usage', usage: { usd } }))).usage.usd).toBe(0.4)
})
