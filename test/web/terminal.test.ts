import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import tailwindcss from '@tailwindcss/vite'
import react from '@vitejs/plugin-react'
import sirv from 'sirv'
import { build } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { HEARTBEAT_MS } from '../../src/protocol/live.ts'
import { startBrowser } from '../support/browser.ts'
import { streamWorld } from '../support/terminal-stream.ts'

const ENTRY = `import '../ui/styles.css'
  import { createElement } from 'react'
  import { createRoot } from 'react-dom/client'
  import { Terminal } from './terminal.tsx'
  const labels = { name: 'Terminal', connecting: 'Connecting', reconnecting: 'Reconnecting', ended: 'Ended' }
  createRoot(document.getElementById('root')).render(createElement(Terminal, { sessionId: '0', token: 't', labels }))`

/** Builds a page that holds the component alone. */
async function buildPage(outDir) {
  const input = fileURLToPath(new URL('../../src/web/terminal/page.js', import.meta.url))
  const entry = {
    name: 'page',
    resolveId: (id) => (id === input ? id : null),
    load: (id) => (id === input ? ENTRY : null),
  }
  const output = { entryFileNames: 'page.js', assetFileNames: '[name][extname]' }
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    plugins: [entry, react(), tailwindcss()],
    build: { outDir, minify: false, rolldownOptions: { input, output } },
  })
  const html =
    '<!doctype html><link rel="stylesheet" href="page.css"><div id="root"></div><script type="module" src="page.js"></script>'
  writeFileSync(join(outDir, 'index.html'), html)
}

test('shows a terminal that fits, takes keys, IME text and pastes, follows the theme and replaces a lost or dead socket', async () => {
  const world = await streamWorld((request, response) =>
    sirv(join(world.dir, 'page'), { dev: true })(request, response),
  )
  await buildPage(join(world.dir, 'page'))
  const program = await world.program(
    `print('\\x1b[?1004;2004h\\x1b[32mready\\x1b[m 日本語😀|'); onKeys = (keys) => keys.includes('Q') && process.exit() || keys.includes('W') && print('woke')`,
  )
  const browser = await startBrowser()
  onTestFinished(browser.close)
  const page = await browser.newPage({ viewport: { width: 900, height: 500 } })
  const sockets = []
  await page.routeWebSocket(/./, (client) => {
    const socket = { dead: false }
    sockets.push(socket)
    client.connectToServer().onMessage((frame) => socket.dead || client.send(frame))
  })
  await page.clock.install()
  await page.goto(world.url)
  const screen = page.locator('.xterm-rows')
  await expect.poll(() => screen.innerText()).toContain('日本語😀|')
  expect(program.typed()).toBe('')

  const overflow = async () => {
    const { x, y, width, height } = await page.locator('.xterm-screen').boundingBox()
    const room = page.viewportSize()
    return [room.width - x - width, room.height - y - height].filter((gap) => gap < 0 || gap > 40)
  }
  await expect.poll(overflow).toEqual([])
  await page.setViewportSize({ width: 500, height: 300 })
  await expect.poll(overflow).toEqual([])

  await screen.click({ force: true })
  await page.keyboard.type('a')
  await page.keyboard.press('Escape')
  const devtools = await page.context().newCDPSession(page)
  await devtools.send('Input.imeSetComposition', { text: 'にほん', selectionStart: 3, selectionEnd: 3 })
  await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 })
  await devtools.send('Input.insertText', { text: '日本' })
  await expect.poll(program.typed).toBe('a\x1b日本')
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  await page.evaluate(() => navigator.clipboard.writeText('one\ntwo\x1b[201~'))
  await page.keyboard.press('ControlOrMeta+V')
  await expect.poll(program.typed).toBe('a\x1b日本\x1b[200~one\rtwo[201~\x1b[201~')

  const ink = () => screen.evaluate((rows) => getComputedStyle(rows).color)
  const bodyInk = () => page.evaluate(() => getComputedStyle(document.body).color)
  const light = await ink()
  expect(light).toBe(await bodyInk())
  await page.emulateMedia({ colorScheme: 'dark' })
  await expect.poll(ink).toBe(await bodyInk())
  await page.evaluate(() => (document.documentElement.dataset.theme = 'light'))
  await expect.poll(ink).toBe(light)

  const before = sockets.length
  world.dropViewers()
  await expect.poll(() => sockets.length).toBeGreaterThan(before)
  await expect.poll(() => page.getByRole('status').innerText()).toBe('')
  await expect.poll(async () => (await screen.innerText()).match(/ready/g)).toHaveLength(1)

  sockets.at(-1).dead = true
  await page.keyboard.type('W')
  await expect.poll(program.typed).toContain('W')
  await page.clock.fastForward(3 * HEARTBEAT_MS)
  await expect.poll(() => screen.innerText()).toContain('woke')
  await page.keyboard.type('Q')
  await page.getByText('Ended').waitFor()
  expect(page.faults).toEqual([])
})
