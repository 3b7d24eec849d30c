import { expect, onTestFinished, test } from 'vitest'
import { HEARTBEAT_MS } from '../../src/protocol/live.ts'
import { nginxMissing, startNginx } from '../support/nginx.ts'
import { button, composer, message, send, useApp } from './app.ts'

const start = useApp()
const shown = (page) => page.locator('article .prose').allInnerTexts()

/** Passes the page's sockets on to the hub. One that is `dead` stays open and carries nothing. */
async function tapSockets(page) {
  const tap = { sockets: [], refuse: false }
  await page.routeWebSocket(/\/api\/live/, (client) => {
    if (tap.refuse) return client.close()
    const socket = { client, dead: false }
    tap.sockets.push(socket)
    client.connectToServer().onMessage((frame) => socket.dead || client.send(frame))
  })
  return tap
}

test('messages written while Thorp is down arrive once and in order, with what was missed', async () => {
  const { thorp, page, enter, post, texts } = await start()
  const tap = await tapSockets(page)
  await enter({ seed: () => post('before') })
  await message(page, 'before').waitFor()

  tap.refuse = true
  await thorp.kill()
  await page.getByText('Reconnecting…').waitFor()
  await send(composer(page), 'first')
  await send(composer(page), 'second')
  await expect.poll(() => shown(page)).toEqual(['before', 'first', 'second'])

  await thorp.start()
  await expect.poll(texts).toEqual(['before', 'first', 'second'])
  await post('missed')
  tap.refuse = false
  await expect.poll(() => shown(page)).toEqual(['before', 'first', 'second', 'missed'])
  expect(await page.getByText('Reconnecting…').count()).toBe(0)
})

test.skipIf(nginxMissing)('behind nginx, a restart loses no message or file, and keeps their order', async () => {
  const { thorp, page, link, texts } = await start()
  const proxy = await startNginx(thorp.url)
  onTestFinished(proxy.close)
  await thorp.api.channels.create({ name: 'general', room: true })
  await page.goto((await link('/channels/general')).replace(thorp.url, proxy.url))
  await page.getByText('Welcome to #general').waitFor()
  const attach = (name, size) =>
    page.locator('[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.alloc(size) })
  await attach('large.txt', 1_100_000)
  await page.getByText('The proxy in front of Thorp refused this as too large').waitFor()
  await button(page, 'Remove large.txt').click()

  await thorp.kill()
  const refused = page.waitForResponse('**/api/messages/post')
  await send(composer(page), 'first')
  expect((await refused).status()).toBe(502)
  await send(composer(page), 'second')
  await attach('notes.txt', 10)
  await page.getByRole('list', { name: 'Attached files' }).getByText('Thorp is not answering').waitFor()
  const stop = button(page, 'Stop room')
  await stop.click()
  const toast = page.locator('body > [role=alert]')
  await toast.getByText('Thorp is not answering').waitFor()
  const { y, height } = await stop.boundingBox()
  expect((await toast.boundingBox()).y).toBeGreaterThan(y + height)

  await thorp.start()
  await toast.getByText('it is back now').waitFor()
  await button(page, 'Try again').click()
  await composer(page).fill('third')
  await button(page, 'Send').click()
  await expect.poll(texts).toEqual(['first', 'second', 'third'])
  await button(message(page, 'third'), 'Download notes.txt').waitFor()
})

test('a mention whose confirmation was lost is resent with its key, and makes one message and one run', async () => {
  const { thorp, page, enter } = await start()
  const tap = await tapSockets(page)
  await enter({ agents: [{ provider: 'claude' }] })
  await page.getByText('Welcome to #general').waitFor()
  const keys = []
  await page.route('**/api/messages/post', async (route) => {
    if (keys.push(route.request().postDataJSON().key) > 1) return route.continue()
    await route.fetch()
    await route.abort()
  })
  tap.sockets[0].dead = true
  await send(composer(page), '@claude hello')
  await expect.poll(() => keys.length).toBe(2)
  expect(keys[1]).toBe(keys[0])

  await tap.sockets[0].client.close()
  await page.getByText('@claude finished').waitFor()
  await expect.poll(() => shown(page)).toEqual(['@claude hello', 'ok'])
  expect(await thorp.api.runs.list({})).toHaveLength(1)
})

test('after a sleep, a socket that looks open but is dead is replaced and resumed', async () => {
  const { page, enter, post } = await start()
  const tap = await tapSockets(page)
  await page.clock.install()
  await enter({ seed: () => post('before') })
  await message(page, 'before').waitFor()

  tap.sockets[0].dead = true
  await post('while asleep')
  await page.clock.fastForward(3 * HEARTBEAT_MS)
  await expect.poll(() => shown(page)).toEqual(['before', 'while asleep'])
  expect(tap.sockets[1].client.url()).toMatch(/epoch=.+&after=\d+/)
})

test('a page that arrives late does not undo what came live meanwhile', async () => {
  const { page, enter, post, thorp } = await start()
  let root
  let arrived
  const overtaken = new Promise((resolve) => (arrived = resolve))
  await page.route('**/api/messages/list', async (route) => {
    const response = await route.fetch()
    await post('a reply', root.id)
    await post('newer')
    await thorp.api.channels.create({ name: 'later' })
    await overtaken
    await route.fulfill({ response })
  })
  await enter({ seed: async () => (root = await post('root')) })
  await page.getByRole('link', { name: 'later' }).waitFor()
  arrived()
  await page.getByRole('link', { name: '1 reply' }).waitFor()
  await expect.poll(() => shown(page)).toEqual(['root', 'newer'])
})

test('a page that could not be read while Thorp was down fills in once it is back', async () => {
  const { thorp, page, enter } = await start()
  await enter()
  await page.getByRole('link', { name: 'Usage' }).click()
  await page.getByText('Nothing spent in this period').waitFor()

  await thorp.kill()
  await page.getByRole('radio', { name: 'Today' }).check()
  await page.getByRole('alert').getByText('Thorp is not answering.').waitFor()
  await thorp.start()
  await page.getByText('Nothing spent in this period').waitFor()
})

test('a page that could not be loaded is not called missing, and comes by itself', async () => {
  const { page, enter } = await start()
  await enter({ agents: [{ provider: 'claude' }] })
  await page.route('**/api/agents/handles', (route) => route.abort())
  await page.evaluate(() => history.pushState(null, '', '/agents/claude'))
  await page.getByText('This page could not be loaded').waitFor()
  expect(await page.getByText(/There is no|Not found/).count()).toBe(0)
  await page.unrouteAll()
  await page.getByRole('heading', { level: 2, name: '@claude' }).waitFor()
})
