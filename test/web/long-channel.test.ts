import { beforeAll, expect, test } from 'vitest'
import { button, composer, message, send, sidebar, useSharedApp } from './app.ts'

const app = useSharedApp({ scripted: true })

beforeAll(async () => {
  const { id, ownerId } = await app.thorp.api.channels.create({ name: 'long' })
  app.seed((db) =>
    db
      .prepare(`with recursive numbers(n) as (select 1 union all select n + 1 from numbers where n < 100000)
        insert into messages (id, channelId, kind, author, authorId, text, progress, createdAt, attachments, replyCount)
        select 'msg_' || n, ?, 'person', 'You', ?, 'note ' || n || '.' || substr(?, 1, n % 5 * 5), 0, 1.7e12 + n * 4e5, '[]', 0
        from numbers`)
      .run(id, ownerId, '\nmore'.repeat(4)),
  )
})

/** The first message that is wholly in view, and where it is. */
const place = (page) =>
  page.getByRole('log').evaluate((log) => {
    const offset = (row) => Math.round(row.getBoundingClientRect().top - log.getBoundingClientRect().top)
    const row = [...log.querySelectorAll('article')].find((row) => offset(row) >= 0)
    return row && { n: Number(/note (\d+)/.exec(row.textContent)[1]), top: offset(row) }
  })

/** Scrolls by steps, and gives the furthest that a row in view ever moved other than with the scroll. */
const scroll = (page, by, past) =>
  page.getByRole('log').evaluate(
    async (log, [by, past]) => {
      const top = (row) => row.getBoundingClientRect().top
      const number = (row) => Number(/note (\d+)/.exec(row.textContent)[1])
      let drift = 0
      let last
      for (;;) {
        await new Promise(requestAnimationFrame)
        const rows = [...log.querySelectorAll('article')]
        if (last) drift = Math.max(drift, Math.abs(top(rows.find((row) => number(row) === last.n)) - last.top))
        const row = rows.find((row) => top(row) > 400)
        if (Math.sign(number(row) - past) === Math.sign(by)) return drift
        log.scrollTop += by
        last = { n: number(row), top: top(row) }
      }
    },
    [by, past],
  )

test('a link opens the middle of 100,000 messages, which page both ways without a jump and are let go behind', async () => {
  const page = await app.visit('/messages/msg_50000')
  await page.locator('article[aria-current]', { hasText: 'note 50000.' }).waitFor()
  await expect.poll(async () => 50_000 - (await place(page)).n).toBeOneOf([0, 1, 2])

  await page.getByRole('log').hover()
  await page.mouse.wheel(0, -300)
  await expect.poll(async () => (await place(page)).n).toBeLessThan(49_998)
  expect(await scroll(page, -200, 49_650)).toBeLessThan(2)
  const height = () => page.getByRole('log').evaluate((log) => log.scrollHeight)
  await expect.poll(height).toBeLessThan(33_000)
  expect(await scroll(page, 200, 49_980)).toBeLessThan(2)
  const reading = await place(page)
  await expect.poll(height).toBeLessThan(33_000)
  await expect.poll(() => place(page)).toEqual(reading)
  expect(await page.getByRole('article').count()).toBeLessThan(40)

  await app.thorp.api.messages.post({ channel: 'long', text: 'note 100001.' })
  await sidebar(page).getByRole('link', { name: 'Desk' }).click()
  await page.getByText('Nobody is waiting').waitFor()
  await sidebar(page).getByRole('link', { name: 'long' }).click()
  await expect.poll(() => place(page)).toEqual(reading)

  await button(page, 'Jump to latest').click()
  await message(page, 'note 100001.').waitFor()
  expect(await button(page, 'Jump to latest').count()).toBe(0)
})

test('sending from far back leads to the end', async () => {
  const page = await app.visit('/messages/msg_1')
  await page.getByText('This is the start of the channel.').waitFor()
  await send(composer(page), 'from the start')
  await message(page, 'note 100000.').waitFor()
  await message(page, 'from the start').waitFor()
})
