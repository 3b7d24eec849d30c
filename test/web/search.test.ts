import { beforeAll, expect, test } from 'vitest'
import { reply, scene } from '../support/scenes.ts'
import { button, composer, dialog, isFocused, useSharedApp } from './app.ts'

const app = useSharedApp({ scripted: true })
let room
beforeAll(async () => {
  const { api } = app.thorp
  room = await scene(app.thorp, 'claude', { permissions: 'run' })
  await room.say('Le résumé de la 認証処理')
  await room.ask([{ shell: 'echo resume-of-work' }, reply('Finished.')])
  await api.channels.create({ name: 'général' })
  for (let n = 1; n <= 35; n++) await api.messages.post({ channel: 'général', text: `resume number ${n}` })
})

test('search marks its matches, pages, filters, and leads to the message or the entry', async () => {
  const page = await app.visit('/search')
  const hits = page.getByRole('list', { name: 'Results' }).getByRole('link')
  const count = () => hits.count()
  await page.getByRole('searchbox').fill('認証')
  await expect.poll(() => hits.locator('mark').allInnerTexts()).toEqual(['認証'])
  await page.getByRole('searchbox').fill('resume')
  await expect.poll(count).toBe(30)
  await button(page, 'Show more').click()
  await expect.poll(count).toBe(38)

  await page.getByLabel('Until').fill('2020-01-01')
  await page.getByText('Nothing found').waitFor()
  const today = await page.evaluate(() => new Date().toLocaleDateString('sv'))
  await page.getByLabel('Until').fill(today)
  await page.getByLabel('Channel', { exact: true }).selectOption(room.channel)
  await expect.poll(count).toBe(3)
  await page.getByLabel('Messages', { exact: true }).check()
  await expect.poll(() => hits.locator('mark').allInnerTexts()).toEqual(['résumé'])
  await hits.click()
  await page.locator('article[aria-current]', { hasText: 'Le résumé' }).waitFor()

  await page.goBack()
  await button(page, 'Clear').click()
  await page.getByLabel('From', { exact: true }).selectOption(room.handle)
  await expect.poll(count).toBe(2)
  await hits.first().click()
  await page.locator('[aria-current]').getByRole('region', { name: 'Output' }).getByText('resume-of-work').waitFor()
})

test('the palette and the shortcuts lead everywhere by keyboard', async () => {
  const page = await app.visit('/desk')
  async function command(text) {
    await page.keyboard.press('ControlOrMeta+k')
    await expect.poll(() => isFocused(dialog(page).getByRole('combobox'))).toBe(true)
    await page.keyboard.type(text)
    await page.keyboard.press('Enter')
  }
  await page.keyboard.press('?')
  await dialog(page, 'Keyboard shortcuts').getByText('Edit your last message').waitFor()
  await page.keyboard.press('Escape')

  await command('gene')
  await page.getByRole('heading', { level: 1, name: 'général' }).waitFor()
  await expect.poll(() => isFocused(composer(page))).toBe(true)
  await page.keyboard.type('why?')
  await command('channel settings')
  await dialog(page, 'Channel settings').waitFor()
  await page.keyboard.press('Escape')
  await expect.poll(() => isFocused(composer(page))).toBe(true)
  expect(await composer(page).inputValue()).toBe('why?')

  await page.keyboard.press('Alt+ArrowDown')
  await page.getByRole('heading', { level: 1, name: room.channel }).waitFor()
  await command(`@${room.handle}`)
  await page.getByRole('heading', { name: 'Conversation and runs' }).waitFor()
  await command('number 35')
  await page.getByText('1 result').waitFor()
})
