import { expect, test } from 'vitest'
import { gate, reply, scene, write } from '../support/scenes.ts'
import { scriptedHost } from '../support/scripted-host.ts'
import { button, composer, dialog, message, pick, send, sidebar, useSharedApp } from './app.ts'

const app = useSharedApp({ scripted: true })

async function secondTab(page) {
  const tab = await page.context().newPage()
  await tab.goto(page.url())
  await composer(tab).waitFor()
  return tab
}

/** Holds back a call until the returned function is called. */
async function hold(page, call) {
  let release
  const released = new Promise((resolve) => (release = resolve))
  await page.route(`**/api/${call}`, (route) => released.then(() => route.continue()))
  return release
}

test('tabs share a draft, and what a closed tab left unsent is sent by the next', async () => {
  const { channel, history } = await scene(app.thorp, 'claude')
  const page = await app.visit(`/channels/${channel}`)
  const tab = await secondTab(page)
  await tab.route('**/api/messages/post', (route) => route.abort())
  await composer(page).fill('first')
  await expect.poll(() => composer(tab).inputValue()).toBe('first')
  await composer(tab).press('Enter')
  await send(composer(tab), 'second')
  await message(tab, 'second').waitFor()
  await expect.poll(() => composer(page).inputValue()).toBe('')
  await tab.close()

  await secondTab(page)
  await expect.poll(async () => (await history()).map(({ text }) => text)).toEqual(['first', 'second'])
  await expect.poll(() => page.evaluate(() => Object.keys(localStorage).join())).not.toContain('outbox')
})

test('an edit outlasts the editing of another message, and the saving of one', async () => {
  const { channel, say, history } = await scene(app.thorp, 'claude')
  await say('apples')
  await say('pears')
  const page = await app.visit(`/channels/${channel}`)
  const editor = page.getByRole('textbox', { name: 'Edit message' })
  await pick(message(page, 'apples'), 'Edit')
  await editor.fill('green apples')
  await composer(page).press('ArrowUp')
  await expect.poll(() => editor.inputValue()).toBe('pears')
  const release = await hold(page, 'messages/edit')
  await send(editor, 'ripe pears')
  await pick(message(page, 'apples'), 'Edit')
  release()
  await message(page, 'ripe pears').getByText('(edited)').waitFor()
  expect(await editor.inputValue()).toBe('green apples')
  await editor.press('Enter')
  await expect.poll(async () => (await history()).map(({ text }) => text)).toEqual(['green apples', 'ripe pears'])
})

test('a half-written answer follows its request to the desk', async () => {
  const { channel, mention } = await scene(app.thorp, 'claude', { permissions: 'ask' })
  const run = await mention([{ ask: { question: 'Which store?', options: ['SQLite', 'Files'] } }, reply('Good.')])
  const page = await app.visit(`/channels/${channel}`)
  const own = page.getByLabel('Or write your own answer')
  await own.fill('A ledger')
  await sidebar(page).getByRole('link', { name: 'Desk' }).click()
  await page.getByRole('heading', { level: 1, name: 'Desk' }).waitFor()
  expect(await own.inputValue()).toBe('A ledger')
  await button(page, 'Send answer').click()
  expect((await run.ended()).state).toBe('done')
})

test('a line comment that is written while others are sent, or after they were discarded, stays', async () => {
  const { mention } = await scene(app.thorp, 'claude', { repo: app.thorp.makeRepo() })
  const run = await mention([write('retry.ts', 'one\ntwo\nthree\n'), reply('Done.')])
  await run.ended()
  const page = await app.visit(`/runs/${run.id}?tab=changes`)
  async function comment(line) {
    await button(page, `Comment on line ${line}`).click()
    await page.keyboard.type(`about ${line}`)
  }
  const shown = () => page.locator('textarea').evaluateAll((boxes) => boxes.map(({ value }) => value))
  await comment(1)
  await page.getByRole('button', { name: /^Discard/ }).click()
  await comment(2)
  await button(page, 'Undo').click()
  await expect.poll(shown).toEqual(['about 1', 'about 2'])

  const release = await hold(page, 'pulls/comment')
  await page.getByRole('button', { name: /^Send to/ }).click()
  await comment(3)
  release()
  await expect.poll(shown).toEqual(['about 3'])
})

test('a line comment stays in sight when the agent changes its line, and is sent as it is last written', async () => {
  const { mention, history } = await scene(app.thorp, 'claude', { repo: app.thorp.makeRepo() })
  const held = gate()
  const run = await mention([write('retry.ts', 'one\ntwo\n'), held.step, reply('Done.')])
  await held.reached
  const page = await app.visit(`/runs/${run.id}?tab=changes`)
  await button(page, 'Comment on line 2').click()
  await page.keyboard.type('Why two?')
  held.open(write('retry.ts', 'one\nthree\n'))
  await run.ended()

  const adrift = page.getByRole('region', { name: /^These lines have changed/ })
  await adrift.getByText('retry.ts:2+two').waitFor()
  expect(await adrift.getByRole('textbox').inputValue()).toBe('Why two?')
  await adrift.getByRole('textbox').fill('Why not two?')
  await page.getByRole('button', { name: /^Send to/ }).click()
  await adrift.waitFor({ state: 'detached' })
  expect(JSON.stringify(await history())).toMatch(/retry\.ts.*\+two.*Why not two\?/)
})

test('saving settings leaves what was changed elsewhere while the sheet was open', async () => {
  const { api } = app.thorp
  const { channel, handle } = await scene(app.thorp, 'claude')
  const page = await app.visit(`/channels/${channel}`, { viewport: { width: 1300, height: 900 } })
  async function save() {
    await button(dialog(page), 'Save').click()
    await dialog(page).waitFor({ state: 'detached' })
  }
  await button(page, 'Channel settings').click()
  await dialog(page).getByLabel('Topic').fill('Retries')
  await api.channels.update({ channel, private: true, keepLocal: true })
  await save()
  const saved = (await api.channels.list()).find(({ name }) => name === channel)
  expect(saved).toMatchObject({ topic: 'Retries', private: true, keepLocal: true })

  await page.getByRole('button', { name: new RegExp(`ettings.*@${handle}`) }).click()
  await dialog(page).getByRole('heading').first().waitFor()
  await api.agents.update({ channel, handle, permissions: 'read' })
  await save()
  expect(await api.agents.list({ channel })).toMatchObject([{ permissions: 'read' }])
})

test('the machine chosen in a sheet stays chosen when it goes away', async () => {
  const { socket, hostId } = await scriptedHost(app.thorp, 'laptop', {}, { ofOwner: true })
  const page = await app.visit('/settings/machines')
  await button(sidebar(page), 'New channel').click()
  const laptop = dialog(page).getByRole('radio', { name: 'laptop' })
  await dialog(page).getByText('laptop').click()
  socket.close()
  await page.getByText('Offline').waitFor({ state: 'attached' })
  expect(await laptop.isChecked()).toBe(true)
  await app.thorp.api.hosts.revoke({ host: hostId })
})
