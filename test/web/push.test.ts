import { afterAll, expect, test } from 'vitest'
import { startPushService } from '../support/push-service.ts'
import { reply, scene } from '../support/scenes.ts'
import { button, useSharedApp } from './app.ts'

const service = await startPushService()
afterAll(() => service.close())
const app = useSharedApp({ before: ({ env }) => Object.assign(env, { THORP_PUSH_ORIGINS: service.origin }) })

/** A page that lists the notifications it raises, and whose browser subscribes at the test's push service. */
async function visit({ subscription } = service.device()) {
  const page = await app.visit('/desk', { permissions: ['notifications'] })
  const raised = []
  await page.exposeFunction('record', (event) => raised.push(event))
  await page.addInitScript(({ endpoint, keys }) => {
    window.Notification = class {
      static permission = 'granted'
      static requestPermission = async () => 'granted'
      constructor(title, { body }) {
        window.record(`${title}: ${body}`)
        this.close = () => window.record(`closed ${title}`)
      }
    }
    const bytes = (text) => Uint8Array.from(atob(text.replace(/-/g, '+').replace(/_/g, '/')), (c) => c.charCodeAt(0))
    PushManager.prototype.subscribe = async () => ({ endpoint, getKey: (name) => bytes(keys[name]).buffer })
  }, subscription)
  await page.reload()
  await page.getByRole('heading', { level: 1 }).waitFor()
  return { page, raised }
}

const fail = async () => {
  const here = await scene(app.thorp, 'claude')
  await here.ask([{ status: 500 }])
  return `@${here.handle} failed`
}

test('an agent’s message to the reader raises a notification, which goes when it is read', async () => {
  const here = await scene(app.thorp, 'claude')
  const { page, raised } = await visit()
  await here.ask([reply('For nobody in particular.')])
  await here.ask([reply('Please look.', { to: ['You'] })])
  const title = `@${here.handle} wrote to you in #${here.channel}`
  await expect.poll(() => raised).toEqual([`${title}: Please look.`])
  await page.getByRole('link', { name: here.channel }).click()
  await expect.poll(() => raised).toEqual([`${title}: Please look.`, `closed ${title}`])
})

test('a device that opts in is pushed to and its page keeps quiet, until it opts out', async () => {
  const device = service.device()
  const { page, raised } = await visit(device)
  const titles = () => device.received.map(({ title }) => title)
  await button(page, 'Notifications are on').click()
  await button(page, 'Turn on').click()
  await button(page, 'Send a test').click()
  await expect.poll(titles).toEqual(['Notifications reach this device'])

  const asked = page.waitForResponse('**/api/push/status')
  const pushed = await fail()
  await expect.poll(titles).toEqual(['Notifications reach this device', pushed])
  await asked

  await button(page, 'Turn off').click()
  await button(page, 'Turn on').waitFor()
  const shown = await fail()
  await expect.poll(() => raised.map((event) => event.split(':')[0])).toEqual([shown])
  expect(device.calls).toBe(2)
})

test('the service worker shows a push, and a click on it opens its page', async () => {
  const page = await app.visit('/search', { permissions: ['notifications'] })
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}))
  const devtools = await page.context().newCDPSession(page)
  const updated = new Promise((resolve) =>
    devtools.on('ServiceWorker.workerRegistrationUpdated', ({ registrations: [one] }) => one && resolve(one)),
  )
  await devtools.send('ServiceWorker.enable')
  await expect.poll(() => page.context().serviceWorkers()).toHaveLength(1)
  const [worker] = page.context().serviceWorkers()
  await worker.evaluate(() => {
    const show = registration.showNotification.bind(registration)
    registration.showNotification = (...args) => show(...args).then(() => (self.shown = true))
    navigator.setAppBadge = (count) => (self.badge = count)
  })

  const data = JSON.stringify({ title: '@claude needs you', tag: 'req_1', path: '/desk', waiting: 3 })
  const { registrationId } = await updated
  await devtools.send('ServiceWorker.deliverPushMessage', { origin: app.thorp.url, registrationId, data })
  await expect.poll(() => worker.evaluate(() => [self.shown, self.badge])).toEqual([true, 3])
  const shown = await worker.evaluate(async () => {
    const [notification] = await registration.getNotifications()
    const click = new NotificationEvent('notificationclick', { notification })
    // Only the browser's own events can be extended.
    click.waitUntil = (work) => work.catch(() => {})
    dispatchEvent(click)
    return [notification.title, notification.tag]
  })
  expect(shown).toEqual(['@claude needs you', 'req_1'])
  await page.getByRole('heading', { name: 'Desk', level: 1 }).waitFor()
})
