import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { addSandbox, leaving } from '../support/sandbox.ts'
import { reply, scene } from '../support/scenes.ts'
import { joinThorp } from '../support/team.ts'
import { button, useSharedApp } from './app.ts'

const app = useSharedApp()
const region = (page, name) => page.getByRole('region', { name, exact: true })

test('what leaves the sandbox is confirmed at the machine’s own desk, and the team sees where it waits', async () => {
  const ada = await joinThorp(app.thorp, 'ada', { trust: 'setup', before: ({ bin }) => addSandbox(bin) })
  onTestFinished(() => ada.close())
  const repo = ada.makeRepo()
  await ada.cli('host', 'allow', '--repo', `any=${repo.path}`)
  await expect.poll(async () => (await ada.cli('status')).team.connected).toBe(true)
  const here = await scene(ada, 'claude', { repo, permissions: 'sandbox' })
  const [team, own] = [await app.visit(`/channels/${here.channel}`), await app.newPage()]
  await own.goto((await ada.solo.auth.link({ path: '/desk' })).url)
  const [waiting, asked] = [
    region(team, 'Waiting for confirmation on its machine'),
    region(own, 'Go beyond the sandbox?'),
  ]

  const outside = join(ada.home, 'outside')
  const first = await here.mention([leaving(`touch ${outside}`), reply('Touched')])
  const { id } = await first.request()
  expect((await ada.run(['approve', id])).stderr).toMatch(/This machine waits for you.*touch .*thorp approve req_/s)
  await waiting.getByText('This waits on the machine ada-laptop.').waitFor()
  expect(await waiting.getByRole('button').count()).toBe(0)
  await asked.getByText(`touch ${outside}`, { exact: true }).waitFor()
  expect(existsSync(outside)).toBe(false)
  await button(asked, 'Confirm').click()
  expect(await first.ended()).toMatchObject({ state: 'done' })
  expect(existsSync(outside)).toBe(true)

  await ada.api.agents.update({ channel: here.channel, handle: here.handle, permissions: 'run' })
  const endings = [
    [(run) => ada.api.runs.stop({ id: run.id }), { state: 'stopped' }],
    [() => button(asked, 'Refuse').click(), { state: 'failed', problem: { code: 'notConfirmed' } }],
  ]
  for (const [end, ending] of endings) {
    const run = await here.mention([reply('Free')])
    await Promise.all([waiting, asked].map((card) => card.getByText('with no sandbox').waitFor()))
    await end(run)
    expect(await run.ended()).toMatchObject(ending)
    await Promise.all([waiting, asked].map((card) => card.waitFor({ state: 'detached' })))
    expect(run.requests()).toEqual([])
  }
})
