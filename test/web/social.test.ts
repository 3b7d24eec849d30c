import { expect, test } from 'vitest'
import { reply, scene } from '../support/scenes.ts'
import { button, composer, dialog, message, send, sidebar, useSharedApp } from './app.ts'

const app = useSharedApp({ scripted: true })

test('a person is completed, marked, counted and listed, also in a muted channel, and reacts', async () => {
  const { channel, say } = await scene(app.thorp, 'claude')
  const aiko = await app.thorp.addPerson('田中 愛子')
  await aiko.api.channels.addMember({ channel, person: aiko.id })
  const [page, hers] = [await app.visit(`/channels/${channel}`), await app.visit('/mentions', { person: aiko })]

  await composer(page).fill('これを＠田中　愛')
  await composer(page).press('Enter')
  await page.getByText('Notifies 田中 愛子').waitFor()
  await composer(page).press('Enter')
  expect(await page.locator('article mark.person').innerText()).toBe('@田中 愛子')
  await say('no mention')
  const row = sidebar(hers).getByRole('link', { name: channel })
  const marks = () => row.getByRole('img').evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel))
  await expect.poll(marks).toEqual(['1 mention', '2 unread'])
  await aiko.api.mutes.set({ channel, muted: true })
  await expect.poll(marks).toEqual(['Muted', '1 mention'])

  await hers.getByRole('link', { name: `#${channel}` }).click()
  await button(hers, 'Unmute channel').click()
  await expect.poll(marks).toEqual([])
  await message(hers, 'これを').hover()
  await button(hers, 'Add a reaction').click()
  await send(hers.getByRole('textbox', { name: 'Type or paste any emoji' }), '🦊')
  await button(page, '🦊 from 田中 愛子').click()
  await button(hers, '🦊 from 田中 愛子 and You').waitFor()
})

test('the button under "Did you mean" wakes the agent', async () => {
  const { channel } = await scene(app.thorp, 'claude', { handle: 'mender' })
  const page = await app.visit(`/channels/${channel}`)
  await send(composer(page), `@medner go ${app.thorp.models.script([reply('Mended')])}`)
  await button(page, 'Wake @mender').click()
  await message(page, 'Mended').waitFor()
  expect(await page.getByText('Did you mean').count()).toBe(0)
})

test('a direct message is written from the sidebar, and shows there for the other person', async () => {
  await scene(app.thorp, 'claude')
  const ben = await app.thorp.addPerson('Ben')
  const [page, his] = [await app.visit('/desk'), await app.visit('/desk', { person: ben })]
  await button(sidebar(page), 'New message').click()
  await send(dialog(page).getByRole('textbox'), 'be')
  await send(page.getByRole('textbox', { name: 'Message Ben' }), 'lunch?')
  await sidebar(his).getByRole('link', { name: 'You 1 unread' }).click()
  await message(his, 'lunch?').waitFor()
  await expect.poll(() => ben.api.push.addressed()).toEqual([])
})
