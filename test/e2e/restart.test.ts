import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { gate, PROVIDERS, reply, scene, write } from '../support/scenes.ts'
import { startThorp } from '../support/thorp.ts'

let thorp
beforeEach(async () => {
  thorp = await startThorp()
})
afterEach(() => thorp.close())

describe.each(PROVIDERS)('with %s, after Thorp is killed', (provider) => {
  test('a pending permission is still answerable, and the run goes on without starting over', async () => {
    const here = await scene(thorp, provider, { permissions: 'ask' })
    const mention = await here.mention([{ shell: 'echo once >> count.txt' }, reply('Done')])
    const request = await mention.request()
    await thorp.kill()
    await thorp.start()

    expect(await thorp.api.desk.list()).toEqual([request])
    await thorp.cli('approve', request.id)
    const run = await mention.ended()
    expect(here.repo.git('show', `${run.branch}:count.txt`)).toBe('once')
    expect(mention.requests()).toHaveLength(3)
    expect(await mention.answers()).toMatchObject([{ text: 'Done' }])
  })

  test.each([
    ['a post', reply('Done')],
    ['closing text', { text: 'Done' }],
  ])('a run that ends meanwhile with %s gets its one reply and is published', async (_, ending) => {
    const here = await scene(thorp, provider)
    const held = gate()
    const mention = await here.mention([write('late.txt'), held.step])
    await held.reached
    await thorp.kill()
    held.open(ending)
    await thorp.start()

    expect(await mention.ended()).toMatchObject({ state: 'done', publication: { state: 'pushed' } })
    expect(await mention.answers()).toMatchObject([{ kind: 'agent', text: 'Done' }])
  })

  test('mentions that were queued behind a failing run are delivered once, in order', async () => {
    const here = await scene(thorp, provider)
    const held = gate()
    const first = await here.mention([held.step])
    const thread = first.message.id
    const later = [await here.mention([reply('Second')], { thread }), await here.mention([reply('Third')], { thread })]
    await held.reached
    held.open({ status: 500 })
    await first.ended()
    await thorp.kill()
    await thorp.start()

    await later[1].ended()
    const answers = (await here.history()).filter(({ runId }) => runId)
    expect(answers).toMatchObject([{ kind: 'notice' }, { text: 'Second' }, { text: 'Third' }])
    expect(await thorp.cli('runs')).toMatchObject([{ state: 'failed' }, { state: 'done' }, { state: 'done' }])
  })
})

test('"down" leaves a run working, and "down --all" stops it with its work saved', async () => {
  const here = await scene(thorp, 'claude')
  const [held, again] = [gate(), gate()]
  const mention = await here.mention([held.step, again.step])
  await held.reached
  expect(await thorp.cli('down')).toEqual({ stopped: true })
  held.open(write('while-down.txt'))
  await again.reached

  await thorp.cli('down', '--all')
  await thorp.start()
  const run = await mention.now()
  expect(run).toMatchObject({ state: 'stopped', publication: { state: 'local' } })
  expect(here.repo.git('show', `${run.branch}:while-down.txt`)).toBe('new')
  expect(await mention.answers()).toMatchObject([{ problem: { code: 'stoppedAtShutdown' } }])
})
