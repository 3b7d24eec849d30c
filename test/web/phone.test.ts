import { expect, test } from 'vitest'
import { reply, scene, write } from '../support/scenes.ts'
import { button, dialog, PHONE, sidebar, useSharedApp } from './app.ts'

const app = useSharedApp({ scripted: true })
const path = (page) => new URL(page.url()).pathname

test('Back closes the topmost sheet, and a closed sheet costs no extra step', async () => {
  const { channel, ask } = await scene(app.thorp, 'claude', { repo: app.thorp.makeRepo() })
  await ask([write('new.txt'), reply('Done')])
  const page = await app.visit('/desk', PHONE)
  const back = () => page.evaluate(() => history.back())
  await button(page, 'Open navigation').click()
  await sidebar(page).getByRole('link', { name: channel }).click()

  await button(page, 'View diff').click()
  await dialog(page).getByText('new.txt').first().waitFor()
  await back()
  await dialog(page).waitFor({ state: 'detached' })
  expect(path(page)).toBe(`/channels/${channel}`)

  await button(page, 'View diff').click()
  await button(dialog(page), 'Close').click()
  await back()
  await expect.poll(() => path(page)).toBe('/desk')
})

test('an archived channel lights no unread dot', async () => {
  const { api } = app.thorp
  const person = await app.thorp.addPerson('Reader')
  const { channel, say } = await scene(app.thorp)
  await api.channels.addMember({ channel, person: person.id })
  await say('news')
  const page = await app.visit('/desk', { ...PHONE, person })
  const dot = page.getByRole('navigation').getByRole('link', { name: /^Chat/ }).getByRole('img')
  await dot.waitFor()
  await api.channels.update({ channel, archived: true })
  await dot.waitFor({ state: 'detached' })
})
