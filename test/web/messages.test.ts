import { expect, test } from 'vitest'
import { button, composer, isFocused, message, send, thread, useApp } from './app.ts'

const start = useApp({ scripted: true })

test('raw HTML, script links and remote images are inert text, and no request leaves the page', async () => {
  const { thorp, page, enter, post } = await start()
  const requested = []
  await page.route(
    (url) => url.origin !== thorp.url,
    (route) => {
      requested.push(route.request().url())
      return route.abort()
    },
  )
  await enter()
  await post(
    [
      '<script>document.title = "ran"</script>',
      'Inline <img src="http://images.invalid/a.png" onerror="document.title = \'ran\'"> tag',
      '[press](javascript:alert(1)) [data](data:text/html,x) [api](/api/system/down) [docs](https://docs.invalid/)',
      '![chart](http://images.invalid/b.png)',
    ].join('\n\n'),
  )
  const body = message(page, 'Inline').locator('.prose')
  const shown = await body.innerText()
  expect(shown).toContain('<script>document.title = "ran"</script>')
  expect(shown).toContain('<img src="http://images.invalid/a.png"')
  expect(shown).toContain('chart http://images.invalid/b.png')
  expect(await body.locator('img, script').count()).toBe(0)
  expect(await body.getByRole('link').allInnerTexts()).toEqual(['docs'])
  expect(await page.title()).toBe('#general · Thorp')
  expect(requested).toEqual([])
})

test('Markdown keeps line breaks, highlights and copies code, and marks only real mentions', async () => {
  const { page, enter, post } = await start({ device: { permissions: ['clipboard-read', 'clipboard-write'] } })
  await enter({ agents: [{ provider: 'claude' }] })
  await post(
    'one\ntwo **「重要」**です\n\n```js\nconst a = 1\n```\n\n> @claude quoted\n\n`@claude` x/@claude \\* @nobody ＠Claude　見て',
  )
  const body = message(page, '重要').locator('.prose')
  expect(await body.locator('p').first().innerText()).toBe('one\ntwo 「重要」です')
  expect(await body.locator('strong').innerText()).toBe('「重要」')
  expect(await body.locator('mark').allInnerTexts()).toEqual(['＠Claude'])
  expect(await body.locator('.hljs-keyword').innerText()).toBe('const')
  await button(body, 'Copy code').click()
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('const a = 1')
  await post('A rarer language:\n\n```sql\nselect 1\n```')
  expect(await message(page, 'rarer').locator('.hljs-keyword').innerText()).toBe('select')
})

test('a quote ends at its last > line, where a mention counts again', async () => {
  const { page, enter, post } = await start()
  await enter({ agents: [{ provider: 'claude' }] })
  await post('> quoted @claude\n> twice\nplain @claude\n\n```\n> prompt\noutput\n```')
  const body = message(page, 'plain').locator('.prose')
  expect(await body.locator('blockquote').innerText()).toBe('quoted @claude\ntwice')
  expect(await body.locator('> p > mark').allInnerTexts()).toEqual(['@claude'])
  expect(await body.locator('pre').innerText()).toBe('> prompt\noutput')
})

test('a very long message is folded until asked for, and one nested beyond parsing stays readable', async () => {
  const { page, enter, post } = await start()
  await enter()
  await post(`${'>'.repeat(1000)} deep`)
  await message(page, '>>> deep').waitFor()
  await post(`${'word '.repeat(4000)}the end`)
  expect(await message(page, 'word').innerText()).not.toContain('the end')
  await button(page, 'Show the whole message').click()
  await message(page, 'the end').waitFor()
})

test('a long channel starts at its end, follows new messages, and keeps its place while older ones load', async () => {
  const { page, enter, post } = await start()
  let release
  const released = new Promise((resolve) => (release = resolve))
  await page.route('**/api/messages/list', async (route) => {
    if (route.request().postDataJSON().before) await released
    await route.continue()
  })
  await enter({
    async seed() {
      for (let n = 1; n <= 160; n++) await post(`note ${n}.${'\nmore'.repeat(n % 4)}`)
    },
  })
  const log = page.getByRole('log')
  const gap = () => log.evaluate((list) => list.scrollHeight - list.scrollTop - list.clientHeight)
  const top = async (text) => (await message(page, text).boundingBox()).y
  await message(page, 'note 160.').waitFor()
  await post(`tall${'\nline'.repeat(20)}`)
  await message(page, 'tall').waitFor()
  await expect.poll(gap).toBeLessThan(2)

  const scrollUp = async (text) => {
    await log.evaluate((list) => list.scrollTo(0, 0))
    return message(page, text).isVisible()
  }
  // Rows that are measured for the first time move the list once more.
  const rests = () =>
    log.evaluate(
      (list) =>
        new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(list.scrollTop === 0)))),
    )
  await expect.poll(async () => (await scrollUp('note 112.')) && rests()).toBe(true)
  const before = await top('note 114.')
  await post('arrives while reading')
  release()
  await message(page, 'note 110.').waitFor()
  await expect.poll(async () => Math.abs((await top('note 114.')) - before)).toBeLessThan(2)

  await expect.poll(() => scrollUp('note 1.')).toBe(true)
  expect(await page.getByRole('article').count()).toBeLessThan(60)
  await button(page, 'Jump to latest').click()
  await message(page, 'arrives while reading').waitFor()
  await expect.poll(gap).toBeLessThan(2)
})

test('on a phone the drawer leads to channels, and a thread takes the whole screen', async () => {
  const { page, enter, post } = await start({
    device: { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true },
  })
  await enter({ agents: [{ provider: 'codex' }], seed: () => post(`root ${'x'.repeat(200)}`) })
  await message(page, 'root').tap()
  await button(page, 'Reply in thread').tap()
  await thread(page).getByRole('textbox').fill('from the phone')
  await button(thread(page), 'Send').tap()
  expect(await composer(page).isVisible()).toBe(false)
  await button(page, 'Close thread').tap()
  await page.getByRole('link', { name: '1 reply' }).waitFor()
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390)

  await button(page, 'Channel details').tap()
  await button(page, 'Mention @codex').tap()
  await expect.poll(() => composer(page).inputValue()).toBe('@codex ')
  await expect.poll(() => isFocused(composer(page))).toBe(true)

  await button(page, 'Open navigation').tap()
  await page.getByRole('link', { name: 'Desk' }).tap()
  await page.getByRole('heading', { name: 'Nobody is waiting' }).waitFor()
})

test('the keyboard alone renames the person and switches the theme, and gets its focus back', async () => {
  const { page, enter } = await start()
  await enter()
  await send(composer(page), 'hello')
  const menu = page.getByRole('button', { name: 'name and theme' })
  async function pick(role, name, ...keys) {
    await menu.press('Enter')
    await expect.poll(() => page.evaluate(() => Boolean(document.activeElement.closest('[role=menu]')))).toBe(true)
    for (const key of keys) await page.keyboard.press(key)
    await expect.poll(() => isFocused(page.getByRole(role, { name }))).toBe(true)
    await page.keyboard.press('Enter')
  }

  await pick('menuitem', 'Change your name', 'Home')
  await expect.poll(() => isFocused(page.getByLabel('Name', { exact: true }))).toBe(true)
  await page.keyboard.type('Owner')
  await page.keyboard.press('Enter')
  await page.getByRole('article', { name: 'Owner' }).waitFor()
  await expect.poll(() => isFocused(menu)).toBe(true)

  await pick('menuitemradio', 'Dark', 'End')
  await page.keyboard.press('Escape')
  await expect.poll(() => isFocused(menu)).toBe(true)
  await page.reload()
  expect(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme)).toBe('dark')
})
