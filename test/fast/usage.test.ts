import { expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { gate, scene } from '../support/scenes.ts'

const thorp = useHub()

const look = { tool: 'channel_history' }
const spentIn = async ({ channel }) => (await thorp.api.usage.channel({ channel })).total

test('a budget ends one long turn', async () => {
  const here = await scene(thorp, 'claude', { channel: { room: true, budgetUsd: 0.0025 } })
  const { run } = await here.ask([look, look, look, gate().step])
  expect(run.state).toBe('stopped')
  expect((await spentIn(here)).usd).toBeGreaterThanOrEqual(0.0025)
})

test('a private channel’s spend is for its members alone, and bad input is refused', async () => {
  const here = await scene(thorp, 'claude', { channel: { private: true } })
  await here.ask([{ text: 'Done' }])
  const { api } = await thorp.addPerson('outsider')
  const [mine, theirs] = [await thorp.api.usage.report({}), await api.usage.report({})]
  expect(theirs.channels.map(({ name }) => name)).not.toContain(here.channel)
  expect(mine.total.outputTokens - theirs.total.outputTokens).toBe(10)
  for (const ask of [api.usage.report, api.usage.channel]) {
    await expect(ask({ channel: here.channel })).rejects.toMatchObject({ problem: { code: 'noSuchChannel' } })
  }
  await expect(api.usage.report({ timeZone: 'Mars/Olympus' })).rejects.toMatchObject({
    problem: { code: 'invalidInput' },
  })
  expect((await thorp.run(['usage', '--by', 'colour'])).exitCode).toBe(2)
})

test('a model with no list price is given one, which counts its earlier and later work toward a budget', async () => {
  const here = await scene(thorp, 'claude', { channel: { room: true, budgetUsd: 10 } })
  const { agent, ended } = await here.begin()
  const work = () => agent.spends({ usd: null, inputTokens: 1e6, outputTokens: 1e5 }, 'astra')
  await work()
  expect(await thorp.api.usage.report({})).toMatchObject({ total: { usd: null }, unpricedModels: ['astra'] })

  const price = () => thorp.cli('price', 'set', 'astra', '--input', '4', '--cached-input', '0', '--output', '20')
  await price()
  expect(await spentIn(here)).toEqual({
    usd: expect.closeTo(4),
    estimated: true,
    incomplete: false,
    inputTokens: 1e6,
    outputTokens: 1e5,
  })
  await thorp.cli('price', 'remove', 'astra')
  expect(await spentIn(here)).toMatchObject({ usd: null, incomplete: true })
  await price()
  await work()
  await work()
  expect(await ended()).toMatchObject({ state: 'stopped', session: { usage: { usd: expect.closeTo(12) } } })
  expect(await thorp.api.usage.report({})).toMatchObject({ total: { usd: expect.closeTo(12) }, unpricedModels: [] })
})
