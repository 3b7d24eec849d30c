import { expect, test } from 'vitest'
import { reply, scene } from '../support/scenes.ts'
import { button, composer, dialog, isFocused, message, pick, send, sidebar, thread, useSharedApp } from './app.ts'

const app = useSharedApp({ scripted: true })

test('Up edits the last own message in place, and the edit wakes nobody', async () => {
  const { channel, handle, history } = await scene(app.thorp, 'claude')
  const page = await app.visit(`/channels/${channel}`)
  await send(composer(page), 'first')
  await send(composer(page), 'secnod')
  await page.locator('article:not([aria-busy])', { hasText: 'secnod' }).waitFor()
  const editor = page.getByRole('textbox', { name: 'Edit message' })

  await composer(page).press('ArrowUp')
  await expect.poll(() => isFocused(editor)).toBe(true)
  await page.keyboard.type(' never mind')
  await page.keyboard.press('Escape')
  await expect.poll(() => isFocused(composer(page))).toBe(true)
  await page.keyboard.press('ArrowUp')
  expect(await editor.inputValue()).toBe('secnod')
  await editor.fill('half done')
  await page.reload()
  expect(await editor.inputValue()).toBe('half done')
  await send(editor, `second @${handle}`)
  await message(page, 'second').getByText('(edited)').waitFor()
  expect((await history()).map(({ text }) => text)).toEqual([
    'first',
    `second @${handle}`,
    expect.stringContaining('Did you mean'),
  ])
  expect(await app.thorp.api.runs.list({ channel })).toEqual([])

  await pick(message(page, 'second'), 'Why no reply?')
  await dialog(page).getByRole('region', { name: 'Verdict' }).getByText('an edit wakes nobody').waitFor()
  const checks = dialog(page).getByRole('list', { name: 'Checks' })
  expect(await checks.getByRole('heading').allInnerTexts()).toEqual([
    'Machine',
    'Coding agent',
    'Mention',
    'Worktree',
    'Requests',
  ])
})

test('a deleted message goes, unless it has a thread or a run', async () => {
  const { channel, say, ask } = await scene(app.thorp, 'claude')
  await say('lonely')
  await say('an answer', { thread: (await say('a root')).id })
  await ask([reply('Done.')], { text: 'my question' })
  const page = await app.visit(`/channels/${channel}`)
  await pick(message(page, 'lonely'), 'Delete')
  await button(dialog(page), 'Cancel').click()
  for (const text of ['lonely', 'a root', 'my question']) {
    await pick(message(page, text).first(), 'Delete')
    await dialog(page).getByText(text).waitFor()
    await button(dialog(page), 'Delete').click()
    await expect.poll(() => page.getByText(text).count()).toBe(0)
  }
  const left = message(page, 'This message was deleted')
  expect(await left.allInnerTexts()).toEqual([expect.stringContaining('1 reply'), expect.stringContaining('finished')])
})

test('a copied link opens its message in its thread, marked, and a dead address says so', async () => {
  const { channel, say } = await scene(app.thorp, 'claude')
  const root = await say('root')
  for (let n = 1; n <= 120; n++) await say(`reply ${n}.`, { thread: root.id })
  const page = await app.visit(`/channels/${channel}/threads/${root.id}`, {
    permissions: ['clipboard-read', 'clipboard-write'],
  })
  await pick(message(thread(page), 'reply 118.'), 'Copy link')
  await page.getByText('Copied').waitFor()
  await page.goto(await page.evaluate(() => navigator.clipboard.readText()))
  await thread(page).locator('article[aria-current]', { hasText: 'reply 118.' }).waitFor()

  await page.goto(`${app.thorp.url}/messages/msg_none`)
  await page.getByText('This message could not be opened').waitFor()
  await page.goto(`${app.thorp.url}/channels/nowhere`)
  await page.getByText('There is no #nowhere').waitFor()
})

test('messages count as unread until they have been seen in a visible tab', async () => {
  const { api } = app.thorp
  const other = await app.thorp.addPerson('Second')
  const { channel, say } = await scene(app.thorp, 'claude')
  await api.channels.addMember({ channel, person: other.id })
  const post = (text, thread = undefined) => other.api.messages.post({ channel, text, thread })
  const root = await say('read long ago')
  for (let n = 1; n <= 70; n++) await post(`news ${n}.`)
  await post('in the thread', root.id)
  const page = await app.visit('/desk')
  const link = sidebar(page).getByRole('link', { name: channel })
  const unread = async () => Number((await link.innerText()).slice(channel.length))
  await expect.poll(unread).toBe(71)

  await link.click()
  await page.getByRole('log').getByText('New', { exact: true }).waitFor()
  await message(page, 'news 1.').waitFor()
  await expect.poll(unread).toBeLessThan(71)
  expect(await unread()).toBeGreaterThan(20)
  await message(page, 'read long ago').getByText('1 new').waitFor()
  await page.getByRole('button', { name: /new messages$/ }).click()
  await expect.poll(unread).toBe(1)
  await page.getByRole('link', { name: '1 unread thread' }).click()
  await expect.poll(unread).toBe(0)
  await button(page, 'Close thread').click()

  const setVisibility = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'visibilityState', { value, configurable: true })
      document.dispatchEvent(new Event('visibilitychange'))
    }, value)
  await page.clock.install()
  await setVisibility('hidden')
  await post('while away')
  await message(page, 'while away').waitFor()
  await page.clock.runFor(2000)
  await post('still away')
  await expect.poll(unread).toBe(2)
  await setVisibility('visible')
  await expect.poll(unread).toBe(0)
  expect(await page.getByRole('log').innerText()).toMatch(/news 70\.\s+New\s[\s\S]*while away/)

  await composer(page).fill('half a thought')
  await sidebar(page).getByRole('link', { name: 'Desk' }).click()
  await link.getByRole('img', { name: 'Has a draft' }).waitFor()
})
