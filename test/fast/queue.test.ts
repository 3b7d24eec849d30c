import { expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { gate, reply, scene } from '../support/scenes.ts'

const thorp = useHub({ env: { THORP_MAX_RUNS: '2' } })

test('runs go side by side up to the limit of their host', async () => {
  const here = await scene(thorp, 'claude')
  const gates = [gate(), gate(), gate()]
  const mentions = []
  for (const { step } of gates) mentions.push(await here.mention([step]))
  await Promise.all([gates[0].reached, gates[1].reached])
  expect(await mentions[2].now()).toMatchObject({ state: 'queued', queuedBehind: null })
  gates[0].open(reply('Done'))
  await gates[2].reached
  expect((await mentions[1].now()).state).toBe('running')
})
