import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { limits } from '../../src/protocol/limits.ts'
import { scene } from '../support/scenes.ts'
import { button, composer, dialog, message, useSharedApp } from './app.ts'

const app = useSharedApp({ scripted: true })
const file = (name, content = 'text') => ({ name, mimeType: 'text/plain', buffer: Buffer.from(content) })

/** Pastes or drops a picture that the page draws, or a file of `size` bytes. */
const give = (page, how, name, size = undefined) =>
  composer(page).evaluate(
    async (box, [how, name, size]) => {
      const canvas = new OffscreenCanvas(300, 200)
      canvas.getContext('2d').fillRect(0, 0, 100, 100)
      const data = new DataTransfer()
      data.items.add(new File([size ? new Uint8Array(size) : await canvas.convertToBlob()], name))
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data }
      box.dispatchEvent(how === 'paste' ? new ClipboardEvent(how, init) : new DragEvent(how, init))
    },
    [how, name, size],
  )

test('pasted, dropped and picked files stay in the draft, and show as pictures and downloads', async () => {
  const { channel, history } = await scene(app.thorp, 'claude')
  const page = await app.visit(`/channels/${channel}`)
  const attached = page.getByRole('list', { name: 'Attached files' })
  const script = '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>'
  await give(page, 'paste', 'pasted.png')
  await give(page, 'drop', 'dropped.png')
  const choosing = page.waitForEvent('filechooser')
  await button(page, 'Attach files').click()
  await (await choosing).setFiles([file('図.svg', script), file('unwanted.txt')])
  await button(page, 'Remove unwanted.txt').click()
  await expect.poll(() => button(page, 'Send').isEnabled()).toBe(true)

  await page.reload()
  await attached.getByRole('img', { name: 'pasted.png' }).waitFor()
  await composer(page).press('Enter')
  await expect
    .poll(history)
    .toMatchObject([{ text: '', attachments: [{ name: 'pasted.png' }, { name: 'dropped.png' }, { name: '図.svg' }] }])
  expect(await attached.count()).toBe(0)

  const sent = message(page, '図.svg')
  await expect
    .poll(() => sent.locator('img').evaluateAll((all) => all.map((img) => img.naturalWidth)))
    .toEqual([300, 300])
  const downloading = page.waitForEvent('download')
  await button(sent, 'Download 図.svg').click()
  const download = await downloading
  expect([download.suggestedFilename(), readFileSync(await download.path(), 'utf8')]).toEqual(['図.svg', script])

  await button(sent, 'View pasted.png').click()
  await dialog(page, 'pasted.png').locator('img').waitFor()
  await page.keyboard.press('ArrowRight')
  await dialog(page, 'dropped.png').locator('img').waitFor()
})

test('a message waits for its uploads, and for the removal of what is over a limit', async () => {
  const { channel } = await scene(app.thorp, 'claude')
  const page = await app.visit(`/channels/${channel}`)
  const sendable = () => button(page, 'Send').isEnabled()
  await composer(page).fill('see these')
  let release
  const released = new Promise((resolve) => (release = resolve))
  await page.route('**/api/files?*', (route) => released.then(() => route.continue()))
  await give(page, 'drop', 'slow.bin', 10)
  await page.getByRole('progressbar', { name: 'Uploading slow.bin' }).waitFor()
  expect(await sendable()).toBe(false)
  release()
  await expect.poll(sendable).toBe(true)

  await give(page, 'drop', 'huge.bin', limits.attachmentBytes + 1)
  await page.getByText('larger than the limit of 50 MB').waitFor()
  expect(await sendable()).toBe(false)
  await button(page, 'Remove huge.bin').click()
  await page
    .locator('[type=file]')
    .setInputFiles(Array.from({ length: limits.attachments }, (_, n) => file(`${n}.txt`)))
  await page.getByText('A message can have 20 files. Remove 1 to send it.').waitFor()
  await button(page, 'Remove slow.bin').click()
  await expect.poll(sendable).toBe(true)
})

test('a picture that loads late moves nothing', async () => {
  const { channel, say } = await scene(app.thorp, 'claude')
  const page = await app.visit(`/channels/${channel}`)
  let release
  const released = new Promise((resolve) => (release = resolve))
  await page.route('**/api/files/*', (route) => released.then(() => route.continue()))
  await say('above')
  await give(page, 'paste', 'late.png')
  await button(page, 'Send').click()
  await page.locator('article:not([aria-busy])').getByRole('button', { name: 'View late.png' }).waitFor()
  await say('below')
  await message(page, 'below').waitFor()
  const before = await message(page, 'above').boundingBox()
  release()
  await expect.poll(() => page.getByRole('img', { name: 'late.png' }).evaluate((img) => img.naturalWidth)).toBe(300)
  expect(await message(page, 'above').boundingBox()).toEqual(before)
})
