import { chromium } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'
import { findBrowser } from '../support/browser.ts'
import { reply, scene } from '../support/scenes.ts'
import { button, composer, dialog, isFocused, useSharedApp } from './app.ts'

const app = useSharedApp()

const PHONE = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true }
const tabs = (page) => page.getByRole('navigation', { name: 'Main pages' })
const workerReady = (page) => page.evaluate(() => navigator.serviceWorker.ready.then(() => {}))

test('Chromium finds the app installable, and its offer becomes a button', async () => {
  await scene(app.thorp, 'claude')
  // A private window installs nothing, so this takes a profile on disk.
  const context = await chromium.launchPersistentContext(`${app.thorp.dir}/profile`, {
    executablePath: findBrowser(),
    env: { HOME: app.thorp.dir, PATH: process.env.PATH },
  })
  onTestFinished(() => context.close())
  const page = await context.newPage()
  await page.goto((await app.thorp.api.auth.link({ path: '/desk' })).url)
  const devtools = await context.newCDPSession(page)
  const { errors, data } = await devtools.send('Page.getAppManifest')
  expect(errors).toEqual([])
  expect((await devtools.send('Page.getInstallabilityErrors')).installabilityErrors).toEqual([])

  const { display, icons } = JSON.parse(data)
  expect(display).toBe('standalone')
  const apple = { src: await page.locator('link[rel=apple-touch-icon]').getAttribute('href'), sizes: '180x180' }
  for (const { src, sizes } of [...icons, apple]) {
    const png = Buffer.from(await (await fetch(app.thorp.url + src)).arrayBuffer())
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes)
  }

  await page.evaluate(() => {
    BeforeInstallPromptEvent.prototype.prompt = async () => {
      window.prompted = true
    }
  })
  await button(page, 'Install Thorp').click()
  await button(page, 'Install Thorp').waitFor({ state: 'detached' })
  expect(await page.evaluate(() => window.prompted)).toBe(true)
})

test('while Thorp is down a page says so, and opens the app when it is back', async () => {
  const page = await app.visit('/desk')
  await workerReady(page)
  await app.thorp.kill()
  await page.reload()
  await page.getByRole('heading', { name: 'Thorp is not answering' }).waitFor()
  const cached = await page.evaluate(async () => {
    const stores = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()))
    return stores.flat().map(({ url }) => new URL(url).pathname)
  })
  expect(cached.sort()).toEqual(['/favicon.svg', '/offline.html', '/offline.js', '/theme.js'])
  await app.thorp.start()
  await page.getByRole('heading', { name: 'Desk', level: 1 }).waitFor()
})

test('on a phone the desk is one tap away, and the bar makes way for the keyboard', async () => {
  const here = await scene(app.thorp, 'claude', { permissions: 'ask' })
  const asking = await here.mention([{ ask: { question: 'Which?', options: ['This', 'That'] } }, reply('Fine.')])
  const page = await app.visit(`/channels/${here.channel}`, PHONE)
  const desk = tabs(page).getByRole('link', { name: 'Desk 1 waiting' })
  for (const path of ['/village', '/search', '/settings', `/runs/${asking.id}`, `/channels/${here.channel}`]) {
    await page.goto(app.thorp.url + path)
    await desk.tap()
    await button(page, 'Decline').waitFor()
  }
  await tabs(page).getByRole('link', { name: 'Chat' }).tap()
  await page.waitForURL(`**/channels/${here.channel}`)

  await composer(page).tap()
  await page.setViewportSize({ width: 390, height: 440 })
  await tabs(page).waitFor({ state: 'detached' })
  await page.setViewportSize(PHONE.viewport)
  await desk.waitFor()
  expect(await isFocused(composer(page))).toBe(true)

  const devtools = await page.context().newCDPSession(page)
  await devtools.send('Emulation.setSafeAreaInsetsOverride', { insets: { top: 47, bottom: 34 } })
  await expect.poll(async () => (await page.getByRole('main').boundingBox()).y).toBe(47)
  const { y, height } = await desk.boundingBox()
  expect(y + height).toBe(780 - 34)
  await app.thorp.api.runs.stop({ id: asking.id })
})

test('the palette has the pages of the sidebar’s foot', async () => {
  const page = await app.visit('/desk')
  for (const name of ['Usage', 'Storage', 'Settings']) {
    await page.getByRole('button', { name: /^Search or go/ }).click()
    await dialog(page).getByRole('combobox').fill(name)
    await dialog(page).getByRole('option', { name, exact: true }).click()
    await page.getByRole('link', { name, exact: true }).and(page.locator('[aria-current=page]')).first().waitFor()
  }
})
