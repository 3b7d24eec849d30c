import { renameSync } from 'node:fs'
import { expect, test } from 'vitest'
import { scene } from '../support/scenes.ts'
import { button, composer, dialog, useSharedApp } from './app.ts'

const app = useSharedApp({ scripted: true })

test('a missing folder is named in the composer and the details, until it is back', async () => {
  const { channel, handle, repo } = await scene(app.thorp, 'claude', { repo: app.thorp.makeRepo() })
  renameSync(repo.path, `${repo.path}-away`)
  const page = await app.visit(`/channels/${channel}`)
  await composer(page).fill(`@${handle} hello`)
  await page.getByText(`@${handle} cannot start`).waitFor()
  await page.getByText('There is no folder').waitFor()
  renameSync(`${repo.path}-away`, repo.path)
  await page.getByText(`Wakes @${handle}`).waitFor()
  await page.getByText('There is no folder').waitFor({ state: 'detached' })
})

test('a request names everyone who can answer it', async () => {
  const { api, addPerson } = app.thorp
  const [ben, reader] = [await addPerson('Ben'), await addPerson('Reader')]
  const { channel, mention } = await scene(app.thorp, 'claude', { permissions: 'ask', answerers: ['Ben'] })
  await api.channels.addMember({ channel, person: ben.id })
  await (await mention([{ shell: 'touch x' }])).request()
  const page = await app.visit(`/channels/${channel}`, { person: reader })
  await page.getByText('Only You or Ben can answer this.').waitFor()
  await (await app.visit(`/channels/${channel}`, { person: ben })).getByText('Waiting for you').first().waitFor()
})

test('Retry gives way to the new run’s state, and a choice of memory leaves the level alone', async () => {
  const { channel, handle, ask } = await scene(app.thorp, 'claude', { permissions: 'read' })
  await ask([{ status: 500 }])
  const page = await app.visit(`/channels/${channel}`)
  await button(page, 'Retry').click()
  await page
    .getByRole('article')
    .getByRole('link', { name: /^Retried/ })
    .waitFor()

  await button(page, `Settings of @${handle}`).click()
  await dialog(page).getByRole('radio', { name: 'Stay open and remember' }).check()
  await button(page, 'Save').click()
  await expect
    .poll(() => app.thorp.api.agents.list({ channel }))
    .toMatchObject([{ memory: 'resident', permissions: 'read' }])
})
