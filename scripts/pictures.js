// `npm run pictures`: retakes the pictures in docs/images. Give names, such as `village`, to retake only those.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { importTypeScript, installTestTools, root } from './setup.js'

await installTestTools()
const { default: sharp } = await import('sharp')
const { startBrowser } = await importTypeScript('test/support/browser.ts')
const { startThorp } = await importTypeScript('test/support/thorp.ts')
const { makeRepo } = await importTypeScript('test/support/scratch.ts')

const DEVICE = { viewport: { width: 1280, height: 800 }, deviceScaleFactor: 1.5, reducedMotion: 'reduce' }
const wanted = process.argv.slice(2)
const isWanted = (name) => wanted.length === 0 || wanted.includes(name)

/** Waits until nothing loads and the village is sharp, and saves the page with a palette of 256 colours. */
async function save(page, name) {
  if (!isWanted(name)) return
  await page.mouse.move(0, 0)
  await page.waitForLoadState('networkidle')
  await page.locator('[data-moving=true]').waitFor({ state: 'detached' })
  const file = join(root, 'docs/images', `${name}.png`)
  const shot = await page.screenshot({ animations: 'disabled' })
  const { size } = await sharp(shot).png({ palette: true, dither: 0.5, effort: 10 }).toFile(file)
  console.log(`${file}: ${Math.round(size / 1000)} kB`)
}

async function ofDemo(page) {
  const demo = spawn(process.execPath, [join(root, 'dist/thorp.js'), 'demo', '--print'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const ended = once(demo, 'exit')
  try {
    const failed = ended.then(() => Promise.reject(new Error('The demo did not start')))
    const [link] = await Promise.race([once(createInterface(demo.stdout), 'line'), failed])
    async function visit(path, width, height) {
      await page.setViewportSize({ width, height })
      await page.goto(new URL(path, link).href)
      // The pictures show Thorp as it looks in daily use.
      await page.getByRole('complementary', { name: 'Demo' }).evaluate((banner) => banner.remove())
    }
    await page.goto(link)
    await page.waitForURL((url) => !url.hash)
    await page.getByRole('heading', { level: 1 }).waitFor()

    await visit(new URL(link).pathname, 1280, 1080)
    await page.getByRole('button', { name: 'Approve', exact: true }).first().waitFor()
    await save(page, 'channel')

    await visit('/board', 1280, 540)
    const review = page.locator('main a[href^="/board/"]').first()
    await review.waitFor()
    await save(page, 'board')

    await visit(await review.getAttribute('href'), 1280, 800)
    await save(page, 'review')

    await visit('/village', 1600, 900)
    await page.locator('[data-moving=false]').waitFor()
    await save(page, 'village')
  } finally {
    demo.kill()
    await ended
  }
}

/** The demo has no first screen, so this is a Thorp as the tests start it: the real CLIs, and an empty home. */
async function ofFirstScreen(page) {
  const thorp = await startThorp({ entry: join(root, 'dist/thorp.js') })
  try {
    const files = { 'package.json': JSON.stringify({ scripts: { test: 'node --test' } }) }
    makeRepo(join(thorp.home, 'code/postbox'), thorp.env, { files })
    await page.goto((await thorp.api.auth.link({ path: '/' })).url)
    await page.getByRole('textbox', { name: 'Repository' }).fill('~/code/postbox')
    await page.getByRole('button', { name: 'Create #postbox with @claude' }).waitFor()
    await save(page, 'first-screen')
  } finally {
    await thorp.close()
  }
}

const browser = await startBrowser()
try {
  if (wanted.join() !== 'first-screen') await ofDemo(await browser.newPage(DEVICE))
  if (isWanted('first-screen')) await ofFirstScreen(await browser.newPage(DEVICE))
} finally {
  await browser.close()
}
