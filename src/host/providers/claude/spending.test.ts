import { expect, test } from 'vitest'
import { afterCharge } from '../meter.ts'
import { followSpending } from './spending.ts'

function follow() {
  const [charges, asked] = [[], []]
  const spending = followSpending({ spend: (charge) => charges.push(charge) } as never, (id) => asked.push(id))
  const stream = (event) => spending.receive({ type: 'stream_event', event })
  let serial = 0
  return {
    spending,
    asked,
    request(model = 'claude-opus-4-6') {
      const usage = { input_tokens: 60, cache_read_input_tokens: 40, output_tokens: 1 }
      stream({ type: 'message_start', message: { id: `msg_${++serial}`, model, usage } })
      stream({ type: 'message_delta', usage: { input_tokens: null, output_tokens: 10 } })
      stream({ type: 'message_stop' })
    },
    result: (usd, inputTokens) =>
      spending.receive({ type: 'result', total_cost_usd: usd, modelUsage: { m: { inputTokens } } }),
    async usage() {
      let usage = null
      for (const charge of charges) usage = await afterCharge(usage, charge, Date.parse('2027-01-01'))
      return usage
    },
  }
}

/** At 5, 0.50 and 25 dollars a million for input, cached input and output. */
const REQUEST_USD = (60 * 5 + 40 * 0.5 + 10 * 25) / 1e6

test('under a subscription, requests are estimated on top of the last total until the next', async () => {
  const { spending, asked, request, result, usage } = follow()
  spending.onSubscription()
  result(1, 1000)
  request()
  expect(await usage()).toEqual({ usd: 1 + REQUEST_USD, estimated: true, inputTokens: 1100, outputTokens: 10 })
  request('claude-not-listed')
  expect(await usage()).toMatchObject({
    usd: 1 + REQUEST_USD,
    unpriced: 110,
    unlisted: { 'claude-not-listed': { input: 100, cacheRead: 40, output: 10 } },
  })
  for (let count = 2; count < 10; count++) {
    expect(asked).toEqual([])
    request()
  }
  expect(asked).toHaveLength(1)
  result(2, 2000)
  expect(await usage()).toEqual({ usd: 2, inputTokens: 2000, outputTokens: 0 })
})

test('a version that cannot be asked is asked once, and estimated from then on', async () => {
  const { spending, asked, request, usage } = follow()
  request()
  spending.receive({ type: 'control_response', response: { request_id: asked[0], error: 'Unsupported' } })
  request()
  expect(asked).toHaveLength(1)
  expect(await usage()).toMatchObject({ usd: REQUEST_USD, estimated: true })
})

test('the zeros of a crash take nothing away', async () => {
  const { result, usage } = follow()
  result(1, 1000)
  result(0, 0)
  expect(await usage()).toMatchObject({ usd: 1 })
})
