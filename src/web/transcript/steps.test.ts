import fc from 'fast-check'
import { expect, test } from 'vitest'
import { toSteps } from './steps.ts'

const id = fc.constantFrom('a', 'b', 'c')
const subagentId = fc.option(id, { nil: undefined })
const event = fc.oneof(
  fc.record({ type: fc.constant('text'), subagentId }),
  fc.record({ type: fc.constant('tool-started'), tool: fc.record({ id, subagentId }) }),
  fc.record({ type: fc.constantFrom('tool-ended', 'subagent-started', 'subagent-ended'), id }),
)
const numbered = (events) => events.map((event, seq) => ({ seq, at: seq, event }))

test('every text and call shows once, under its sub-agent if that has started', () => {
  fc.assert(
    fc.property(fc.array(event, { maxLength: 30 }), (events) => {
      const shown = toSteps(numbered(events)).flatMap((step) => [step, ...step.children])
      for (const [seq, event] of events.entries()) {
        if (event.type !== 'text' && event.type !== 'tool-started') continue
        const owner = (event.tool ?? event).subagentId
        const start = events.slice(0, seq).findIndex(({ type, id }) => type === 'subagent-started' && id === owner)
        const parents = shown.filter(({ key }) => key === String(seq)).map(({ parent }) => parent)
        expect(parents).toEqual([start < 0 ? undefined : String(start)])
      }
    }),
    { seed: 1 },
  )
})

test('calls that overlap each get their own result', () => {
  const started = (id) => ({ type: 'tool-started', tool: { id } })
  const steps = toSteps(
    numbered([
      started('a'),
      started('b'),
      started('c'),
      { type: 'tool-ended', id: 'b' },
      { type: 'tool-ended', id: 'a' },
    ]),
  )
  expect(steps.map(({ end }) => end?.seq)).toEqual([4, 3, undefined])
})

test('a request for the call above marks that call, and any other has a row of its own', () => {
  const asks = (summary) => ({ type: 'request-opened', request: { summary } })
  const steps = toSteps(
    numbered([{ type: 'tool-started', tool: { id: 'a', summary: 'ls' } }, asks('ls'), asks('Which?')]),
  )
  expect(steps).toMatchObject([{ asked: true }, { event: asks('Which?') }])
})
