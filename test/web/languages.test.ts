import { expect, test } from 'vitest'
import { useApp } from './app.ts'

const start = useApp({ scripted: true })

test('the language follows the browser until one is chosen, in notices and dates too', async () => {
  const { thorp, page, link, post } = await start({ device: { locale: 'ja-JP', timezoneId: 'Asia/Tokyo' } })
  await thorp.api.channels.create({ name: 'general', repo: thorp.makeRepo().path })
  await thorp.api.agents.add({ channel: 'general', provider: 'claude' })
  const { createdAt } = await post('@claude2 hello')
  const lang = () => page.locator('html').getAttribute('lang')
  const day = (locale) => new Date(createdAt).toLocaleDateString(locale, { dateStyle: 'full', timeZone: 'Asia/Tokyo' })
  async function shownDate() {
    await page.mouse.move(0, 0)
    await page.locator('article time').first().hover()
    return page.locator('article time').first().getAttribute('title')
  }
  async function choose(menu, name, shown = name) {
    await page.getByRole('button', { name: menu }).click()
    await page.getByRole('menuitemradio', { name }).click()
    await page.getByRole('menuitemradio', { name: shown, checked: true }).and(page.locator(':focus')).waitFor()
    await page.keyboard.press('Escape')
  }
  // The language in which the app was first drawn.
  await page.addInitScript(() =>
    new MutationObserver(() => {
      if (document.querySelector('#root > *')) window.firstLanguage ??= document.documentElement.lang
    }).observe(document, { childList: true, subtree: true }),
  )

  await page.goto(await link('/channels/general'))
  await page.getByText('このチャンネルに @claude2 はいないため').waitFor()
  expect(await page.evaluate(() => window.firstLanguage)).toBe('ja-JP')
  expect(await shownDate()).toContain(day('ja-JP'))

  const other = await page.context().newPage()
  await other.goto(`${thorp.url}/desk`)
  await expect.poll(() => other.title()).toBe('デスク · Thorp')
  await choose('言語', 'Français')
  await expect.poll(() => other.title()).toBe('Bureau · Thorp')

  await page.reload()
  await page.getByText('Il n’y a pas de @claude2 dans ce canal').waitFor()
  expect(await lang()).toBe('fr')
  expect(await shownDate()).toContain(day('fr'))

  await choose('langue', 'Navigateur', 'ブラウザーの設定')
  await expect.poll(lang).toBe('ja-JP')
  // A choice that leaves the language as it is still shows as chosen.
  await choose('言語', '日本語')
})
