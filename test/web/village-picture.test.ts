import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { startBrowser } from '../support/browser.ts'
import { buildHarness } from './village-harness.ts'
import { makeCast } from './village-scenes.ts'

let browser
let harness
beforeAll(async () => {
  ;[browser, harness] = await Promise.all([startBrowser(), buildHarness()])
})
afterAll(() => browser?.close())

async function open(cast, device = {}) {
  const page = await harness.open(browser, cast, device)
  onTestFinished(async () => {
    await page.context().close()
    expect(page.faults).toEqual([])
  })
  return page
}

const calls = (page) => page.evaluate(() => window.calls.splice(0))
const plus = (page, name) => page.getByRole('button', { name: `New session in ${name}`, exact: true })
const picture = (page) => page.locator('section > canvas').evaluate((canvas) => canvas.toDataURL())

/** Where the first project's sign is, and how far from the second's. */
async function signs(page) {
  await page.still()
  const [a, b] = await page
    .locator('[data-pin]:has([title])')
    .evaluateAll((all) => all.map((sign) => sign.getBoundingClientRect().toJSON()))
  return { x: a.x, y: a.y, apart: Math.round(Math.hypot(a.x - b.x, a.y - b.y)) }
}

/** Counts the frames in which the village draws, of the next `count` that the browser shows. */
const framesDrawn = (page, count) =>
  page.evaluate(async (count) => {
    const context = document.querySelector('section > canvas').getContext('2d')
    let drawn = 0
    for (let i = 0; i < count; i++) {
      context.drawImage = () => {
        drawn++
        delete context.drawImage
      }
      await new Promise(requestAnimationFrame)
    }
    delete context.drawImage
    return drawn
  }, count)

test('a buddy can be found, hovered and clicked, and a plot starts a session', async () => {
  const page = await open(makeCast(12))
  await plus(page, 'website').click()
  await page.show({ focusRequest: { id: 'b3', nonce: 1 } })
  await page.still()
  await page.mouse.move(550, 400)
  await page.getByRole('tooltip').getByText('Juniper').waitFor()
  await page.mouse.click(550, 400)
  await page.mouse.click(1000, 700)
  expect(await calls(page)).toEqual([
    ['new', 'p1'],
    ['select', 'b3'],
    ['select', null],
  ])
  await page.getByRole('tooltip').waitFor({ state: 'detached' })
})

test('the first in line is answered on the spot, once for a double click, and the next takes its place', async () => {
  const cast = makeCast(12)
  const page = await open(cast)
  await page.getByRole('dialog', { name: '@claude' }).getByRole('button', { name: 'Approve' }).dblclick()
  expect(await calls(page)).toEqual([['approve', 'b2']])
  await page.show({ queue: cast.queue.slice(1) })
  await page.getByRole('dialog', { name: 'Clover' }).waitFor()
  await page.show({ queue: [] })
  await page.getByText('Your desk').waitFor()
})

test('it keeps fitting until the person drags, and pans and zooms by wheel, keys and buttons', async () => {
  const page = await open(makeCast(4), { reducedMotion: 'reduce' })
  await page.show(makeCast(60))
  const fitted = await signs(page)
  await plus(page, 'importer').waitFor()

  await page.mouse.move(500, 750)
  await page.mouse.down()
  await page.mouse.move(560, 720, { steps: 3 })
  await page.mouse.up()
  await page.show({ selectedId: 'b0' })
  expect(await signs(page)).toMatchObject({ x: expect.closeTo(fitted.x + 60), y: expect.closeTo(fitted.y - 30) })
  await page.keyboard.press('ArrowRight')
  expect((await signs(page)).x).toBeCloseTo(fitted.x - 30)
  expect(await calls(page)).toEqual([])

  await page.mouse.wheel(0, -200)
  await expect.poll(async () => (await signs(page)).apart).toBeGreaterThan(fitted.apart * 1.3)
  await page.getByRole('button', { name: 'Zoom out' }).click()
  expect((await signs(page)).apart).toBeLessThan(fitted.apart * 1.1)
  await page.getByRole('button', { name: 'Fit' }).click()
  expect(await signs(page)).toEqual(fitted)
})

test('a glide arrives although a busy machine starts its frames long before they are drawn', async () => {
  const page = await open(makeCast(60))
  const before = await signs(page)
  await page.evaluate(() => {
    const request = requestAnimationFrame
    window.requestAnimationFrame = (draw) => request((now) => draw(now - 600))
    window.show({ focusRequest: { id: 'b0', nonce: 1 } })
    document.fonts.dispatchEvent(new Event('loadingdone'))
  })
  expect((await signs(page)).apart).toBeGreaterThan(before.apart)
})

test('on a phone, two fingers zoom and a tap selects', async () => {
  const page = await open(makeCast(12), { viewport: { width: 390, height: 760 }, hasTouch: true })
  const before = await signs(page)
  const cdp = await page.context().newCDPSession(page)
  const touch = (type, ...xs) =>
    cdp.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x) => ({ x, y: 420 })) })
  await touch('touchStart', 150, 250)
  await touch('touchMove', 100, 300)
  await touch('touchEnd')
  await expect.poll(async () => (await signs(page)).apart / before.apart).toBeCloseTo(2, 0)
  await page.show({ focusRequest: { id: 'b0', nonce: 1 } })
  await page.still()
  await page.touchscreen.tap(195, 380)
  expect(await calls(page)).toEqual([['select', 'b0']])
})

test('after a project has gone, a reload gives the same village', async () => {
  const cast = makeCast(12)
  const fewer = { ...cast, projects: cast.projects.slice(1) }
  const page = await open(cast, { reducedMotion: 'reduce' })
  await page.show(fewer)
  const before = await signs(page)
  await page.load(fewer)
  expect(await signs(page)).toEqual(before)
})

test('nothing is drawn in a hidden tab, whatever happens there', async () => {
  const page = await open(makeCast(12))
  // A headless browser's tabs are always visible.
  const hide = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true })
      document.dispatchEvent(new Event('visibilitychange'))
    }, value)
  await hide(true)
  await page.show(makeCast(12, { status: 'needs-help' }))
  expect(await framesDrawn(page, 30)).toBe(0)
  await hide(false)
  await expect.poll(() => framesDrawn(page, 30)).toBeGreaterThan(0)
})

test('with reduced motion the picture stands still, but follows states and the theme', async () => {
  const page = await open(makeCast(12), { reducedMotion: 'reduce' })
  await expect.poll(() => framesDrawn(page, 30)).toBe(0)
  const seen = [await picture(page)]
  await page.show(makeCast(12, { status: 'resting' }))
  await page.still()
  seen.push(await picture(page))
  await page.evaluate(() => document.documentElement.setAttribute('data-theme', 'dark'))
  await page.still()
  expect(new Set([...seen, await picture(page)]).size).toBe(3)
})

test('no frame has a hole or a piece of the other theme, however slow the machine', async () => {
  const page = await open(makeCast(4), { reducedMotion: 'reduce', viewport: { width: 1400, height: 900 } })
  const worst = await page.evaluate(async (cast) => {
    // Each tile now seems to take longer than a frame may.
    const { drawImage } = CanvasRenderingContext2D.prototype
    CanvasRenderingContext2D.prototype.drawImage = function (...args) {
      if (args.length === 3) for (const end = performance.now() + 13; performance.now() < end; );
      drawImage.apply(this, args)
    }
    const small = new OffscreenCanvas(14, 9).getContext('2d')
    small.imageSmoothingQuality = 'high'
    const changes = [
      () => window.show(cast),
      () => window.show({ focusRequest: { id: 'b0', nonce: 1 } }),
      () => document.querySelector('[aria-label=Fit]').click(),
      () => document.documentElement.setAttribute('data-theme', 'dark'),
    ]
    const worst = []
    for (const change of changes) {
      const frames = []
      change()
      do {
        await new Promise(requestAnimationFrame)
        small.drawImage(document.querySelector('section > canvas'), 0, 0, 14, 9)
        frames.push(small.getImageData(0, 0, 14, 9).data)
      } while (document.querySelector('[data-moving=true]'))
      const last = frames.at(-1)
      worst.push(Math.max(...frames.flatMap((frame) => [...frame].map((value, i) => Math.abs(value - last[i])))))
    }
    return worst
  }, makeCast(12))
  // Of 255, between a frame and the settled picture, in squares of 100 pixels.
  expect(Math.max(...worst), `${worst}`).toBeLessThan(12)
})
