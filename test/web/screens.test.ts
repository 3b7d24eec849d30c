import axe from 'axe-core'
import { expect, test } from 'vitest'
import { en } from '../../src/web/locales/en/index.ts'
import { PHONE, useSharedApp } from './app.ts'
import { furnish, screensOf, show, wordsOf } from './screens.ts'

const app = useSharedApp()
const NARROWEST = { ...PHONE, viewport: { width: 320, height: 640 } }
let workspace

const keysOf = (texts, prefix = '') =>
  Object.entries(texts).flatMap(([key, text]) =>
    typeof text === 'string' ? prefix + key.replace(/_(one|other)$/, '') : keysOf(text, `${prefix}${key}.`),
  )

async function seriousFaults(page, colorScheme) {
  await page.emulateMedia({ colorScheme })
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }))
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${colorScheme} ${id}: ${node.html} ${node.failureSummary}`))
}

/** In the page: keys or English in place of a translation, our own words cut short, buttons too small for a finger, and whatever leaves the screen. */
function textFaults({ foreign, own }) {
  const faults = []
  for (const element of document.querySelectorAll('body *')) {
    if (!element.checkVisibility()) continue
    const texts = [...element.childNodes].flatMap((node) => (node instanceof Text && node.data.trim()) || [])
    const labels = ['aria-label', 'title', 'placeholder'].flatMap((name) => element.getAttribute(name) ?? [])
    for (const text of [...texts, ...labels])
      if (foreign.includes(text) || text.includes('{{')) faults.push(`untranslated: ${text}`)
    // Code and strips of filters scroll sideways, the village's signs move with its picture, and some text is only for screen readers.
    const { overflowX, width } = getComputedStyle(element)
    if (element.closest('pre, [class*=overflow-x-auto], canvas ~ *') || width === '1px') continue
    const overflows = element.scrollWidth > element.clientWidth + 1
    if (overflows && overflowX === 'auto') faults.push(`scrolls sideways: ${element.textContent.slice(0, 80)}`)
    if (overflows && texts.some((text) => own.includes(text))) faults.push(`cut short: ${texts}`)
    const { left, right, height } = element.getBoundingClientRect()
    if (element.matches('button') && height < 43.5 && matchMedia('(pointer: coarse)').matches)
      faults.push(`${height} px high: ${element.ariaLabel ?? element.textContent}`)
    if (texts.length > 0 && (left < 0 || right > innerWidth) && !element.closest('.truncate'))
      faults.push(`off the screen: ${texts}`)
  }
  return faults
}

test.for([
  ['en', 'wide', ['light', 'dark']],
  ['ja', 'phone', ['light']],
  ['fr', 'phone', ['dark']],
])('the main screens in %s, %s, are whole and accessible', { timeout: 300_000 }, async ([locale, size, schemes]) => {
  const [t, english] = [wordsOf(locale), wordsOf('en')]
  const keys = keysOf(en)
  const own = keys.map((key) => t(key))
  const foreign = [...keys.filter((key) => key.includes('.')), ...keys.map((key) => english(key))].filter(
    (text) => !own.includes(text),
  )
  const device = { locale, reducedMotion: 'reduce', ...(size === 'phone' && NARROWEST) }
  const faults = []
  async function examine(name, page) {
    const found = await page.evaluate(textFaults, { foreign, own })
    for (const scheme of schemes) found.push(...(await seriousFaults(page, scheme)))
    faults.push(...found.map((fault) => `${name}: ${fault}`))
  }

  workspace ??= await furnish(app.thorp)
  const page = await app.visit('/storage', device)
  await page.evaluate(axe.source)
  for (const [name, screen] of Object.entries(screensOf(workspace, t))) {
    await show(page, screen)
    await examine(name, page)
  }

  const stranger = await app.newPage(device)
  await stranger.goto(app.thorp.url)
  await stranger.getByLabel(t('pasteLink.label')).waitFor()
  await stranger.evaluate(axe.source)
  await examine('signed out', stranger)
  expect(faults).toEqual([])
})

test('a form says in the reader’s language what is wrong with a name, and sends nothing', async () => {
  const t = wordsOf('fr')
  const page = await app.visit('/storage', { locale: 'fr' })
  await page.getByRole('button', { name: t('channel.new') }).click()
  const name = page.getByRole('textbox', { name: t('channel.name'), exact: true })
  await name.fill('why?')
  await page.getByText(t('invalid.channelName')).waitFor()
  expect(await page.getByRole('button', { name: t('channel.create') }).isDisabled()).toBe(true)
  await name.fill('x'.repeat(61))
  await page.getByText(t('invalid.long', { most: 60 })).waitFor()
  expect(await name.evaluate((field) => field.form.checkValidity())).toBe(false)
  await name.fill('＃Été 2')
  await name.press('Enter')
  await page.getByRole('heading', { level: 1, name: 'été-2' }).waitFor()
})
