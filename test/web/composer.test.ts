import { expect, test } from 'vitest'
import { button, composer, message, send, thread, useApp } from './app.ts'

const start = useApp({ scripted: true })

test('Enter and Esc during IME composition neither send nor close anything', async () => {
  const { page, enter, post, texts } = await start()
  await enter({ seed: () => post('root') })
  const cdp = await page.context().newCDPSession(page)
  const press = (key, windowsVirtualKeyCode) =>
    cdp.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, windowsVirtualKeyCode })
  async function compose() {
    await cdp.send('Input.imeSetComposition', { text: 'にんしょう', selectionStart: 5, selectionEnd: 5 })
    await press('Enter', 13)
    await press('Escape', 27)
    await cdp.send('Input.insertText', { text: '認証' })
    // Safari sends the key after the composition has ended.
    await press('Enter', 229)
    await press('Escape', 229)
  }

  await message(page, 'root').hover()
  await button(page, 'Reply in thread').click()
  await thread(page).getByRole('textbox').click()
  await compose()
  await page.keyboard.type('!')
  await page.keyboard.press('Enter')
  await expect.poll(texts).toEqual(['root', '認証!'])
  await page.keyboard.press('Escape')
  await thread(page).waitFor({ state: 'detached' })

  await button(page, 'New channel').click()
  await page.getByLabel('Name', { exact: true }).click()
  await compose()
  await page.keyboard.press('Enter')
  await page.getByRole('heading', { level: 1, name: '認証' }).waitFor()
})

test('it completes handles, says who will wake and who will not, and warms those who will', async () => {
  const { thorp, page, enter, texts } = await start()
  await enter({ agents: [{ provider: 'claude', handle: 'claude2' }, { provider: 'codex' }] })
  await thorp.api.channels.create({ name: 'other' })
  await thorp.api.agents.add({ channel: 'other', provider: 'claude', handle: 'scout' })
  const box = composer(page)

  await box.fill('これを＠')
  expect(await page.getByRole('option').count()).toBe(2)
  await box.press('ArrowDown')
  const warming = page.waitForRequest('**/api/agents/warm')
  await box.press('Enter')
  expect(await box.inputValue()).toBe('これを@codex ')
  await page.getByText('Wakes @codex').waitFor()
  expect((await warming).postDataJSON()).toMatchObject({ handle: 'codex' })

  await box.fill('@claude @scout `@codex` me@c')
  await page.getByText('No agent is called @claude. Did you mean @claude2?').waitFor()
  await page.getByText('@scout is not in this channel.').waitFor()
  await page.getByText('@codex will not wake from code').waitFor()
  expect(await page.getByRole('option').count()).toBe(0)
  expect(await texts()).toEqual([])
})

test('each channel and thread keeps its own draft, also over a reload', async () => {
  const { page, enter, post } = await start()
  await enter({ seed: () => post('root') })
  await composer(page).fill('for the channel')
  await message(page, 'root').hover()
  await button(page, 'Reply in thread').click()
  await thread(page).getByRole('textbox').fill('for the thread')
  await page.reload()
  expect(await composer(page).inputValue()).toBe('for the channel')
  expect(await thread(page).getByRole('textbox').inputValue()).toBe('for the thread')
})

test('a refused message keeps its text, and does not hold up the next', async () => {
  const { page, enter, texts } = await start()
  await enter()
  const long = 'word '.repeat(20_001)
  await send(composer(page), `${long}end`)
  await page.getByRole('alert').getByText('at most 100,000 characters').waitFor()
  await send(composer(page), 'short')
  await expect.poll(texts).toEqual(['short'])
  await button(page, 'Edit message').click()
  expect(await composer(page).inputValue()).toBe(`${long}end`)
})
