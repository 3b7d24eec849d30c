import { expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { gate, scene } from '../support/scenes.ts'
import { outcomeOf } from '../support/team.ts'

const thorp = useHub()

test('the tick stops a run that could still write, once that is confirmed', async () => {
  const here = await scene(thorp, 'claude')
  const held = gate()
  const mention = await here.mention([held.step])
  await held.reached
  const tick = { channel: here.channel, handle: here.handle, peers: true }
  expect(await outcomeOf(thorp.api.agents.update(tick))).toBe('confirmStop')
  await thorp.api.agents.update({ ...tick, stopRuns: true })
  expect(await mention.ended()).toMatchObject({ state: 'stopped' })
})

test('an agent that cannot be held to reading cannot have the tick', async () => {
  await thorp.api.channels.create({ name: 'any' })
  const agent = { channel: 'any', provider: 'acp', command: thorp.models.acpCommand(), peers: true }
  expect(await outcomeOf(thorp.api.agents.add(agent))).toBe('peersUnenforced')
})
