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
