import { expect, test } from 'vitest'
import { PROVIDERS, reply, scene, write } from '../support/scenes.ts'
import { button, composer, dialog, isFocused, message, PHONE, sidebar, thread, useSharedApp } from './app.ts'

const app = useSharedApp()
const hasFocus = (locator) => expect.poll(() => isFocused(locator)).toBe(true)

async function command(page, text) {
  await page.keyboard.press('ControlOrMeta+K')
  await dialog(page).getByRole('combobox').fill(text)
  await page.keyboard.press('Enter')
}

test.for(PROVIDERS)('%s is told what a denial’s note says', async (provider) => {
  const { mention } = await scene(app.thorp, provider, { permissions: 'ask' })
  const asking = await mention([{ shell: 'touch here.txt' }, reply('Understood.')])
  const page = await app.visit('/desk')
  await button(page, 'Deny with a note').press('Enter')
  await page.keyboard.press('Escape')
  await hasFocus(button(page, 'Deny with a note'))
  await page.keyboard.press('Enter')
  await page.keyboard.type('Put it under docs')
  await page.keyboard.press('Enter')
  expect(await asking.ended()).toMatchObject({ publication: { state: 'none' } })
  expect(JSON.stringify(asking.requests().at(-1).body)).toContain('Put it under docs')
})

test('a stopped run is followed up on its branch', async () => {
  const { api, models } = app.thorp
  const { channel, handle, mention } = await scene(app.thorp, 'claude', { permissions: 'run' })
  const first = await mention([write('half.txt'), { shell: 'sleep 600' }])
  const page = await app.visit(`/channels/${channel}`)
  await page.getByText('sleep 600').waitFor()
  await button(page, 'Stop').press('Enter')
  await hasFocus(message(page, 'was stopped ·'))
  await page.getByRole('link', { name: 'Follow up in thread' }).press('Enter')
  const box = thread(page).getByRole('textbox')
  await expect.poll(() => box.inputValue()).toBe(`@${handle} `)
  await page.keyboard.type(models.script([write('rest.txt'), reply('Finished.')]))
  await page.keyboard.press('Enter')
  await message(thread(page), 'Finished.').waitFor()
  const { publication } = await api.runs.wait({ id: (await api.runs.list({ channel }))[1].id })
  expect(publication.branch).toBe((await first.ended()).publication.branch)
})

test('a channel is named after its repository, and its first agent waits in the composer', async () => {
  const page = await app.visit('/desk')
  await command(page, 'new channel')
  await page.getByRole('textbox', { name: 'Repository' }).fill(app.thorp.makeRepo({ name: 'Price List' }).path)
  await button(page, 'Create channel').click()
  await page.waitForURL('**/channels/price-list')
  await button(page, 'Add a coding agent').press('Enter')
  await page.getByLabel('Handle').fill('clerk')
  await button(page, 'Add agent').click()
  await hasFocus(composer(page))
  expect(await composer(page).inputValue()).toBe('@clerk ')
})

test('arrows move among messages and among results, and a page takes the focus from its link', async () => {
  const { api } = app.thorp
  await api.channels.create({ name: 'birds' })
  for (const text of ['a **heron**', 'another heron']) await api.messages.post({ channel: 'birds', text })
  const page = await app.visit('/channels/birds')
  await message(page, 'another heron').press('ArrowUp')
  await hasFocus(message(page, 'a heron'))

  await command(page, 'heron')
  const results = page.getByRole('list', { name: 'Results' }).getByRole('link')
  await results.first().waitFor()
  for (const key of ['ArrowDown', 'ArrowDown']) await page.keyboard.press(key)
  await hasFocus(results.filter({ hasText: 'a heron' }))

  await sidebar(page).getByRole('link', { name: 'Village' }).press('Enter')
  await button(page, 'New session').waitFor()
  await page.keyboard.press('Tab')
  await hasFocus(button(page, 'New session'))
})

test('the palette reaches the settings, and a theme chosen there shows in them', async () => {
  const page = await app.visit('/settings')
  await command(page, 'dark')
  await expect.poll(() => page.getByRole('radio', { name: 'Dark' }).isChecked()).toBe(true)
  await command(page, 'invite')
  await button(page, 'Invite someone').waitFor()
  await page.reload()
  expect(await page.locator('html').getAttribute('data-theme')).toBe('dark')
})

test('a long list of sessions draws a row only once the reader comes near it', async () => {
  await (await scene(app.thorp, 'claude')).ask([reply('Done.')])
  const page = await app.visit('/desk', PHONE)
  await page.routeWebSocket(/\/api\/live/, (client) =>
    client.connectToServer().onMessage((data) => {
      const frame = JSON.parse(String(data))
      const buddies = frame.snapshot?.buddies ?? []
      const [buddy] = buddies
      for (let n = 1; buddy && n <= 300; n++)
        buddies.push({ ...buddy, id: `copy-${n}`, seq: 100 + n, name: `Copy ${n}.` })
      client.send(JSON.stringify(frame))
    }),
  )
  await page.goto(`${app.thorp.url}/village`)
  await page.getByRole('radio', { name: 'List' }).check()
  const row = (n) => page.getByRole('link', { name: `Copy ${n}.` })
  await row(1).getByText('Claude Code').waitFor()
  expect(await row(300).textContent()).toBe('Copy 300.')
  await row(299).press('ArrowDown')
  await hasFocus(row(300))
  await row(300).getByText('Claude Code').waitFor()
})
