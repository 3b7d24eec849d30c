import { expect, test } from 'vitest'
import { scene } from '../support/scenes.ts'
import { button, dialog, useSharedApp } from './app.ts'

const app = useSharedApp({ scripted: true })

test("a schedule is added in the browser's time zone, marks its message, and is resumed from the desk", async () => {
  const { api } = app.thorp
  const { channel, handle } = await scene(app.thorp)
  const page = await app.visit(`/channels/${channel}`, { timezoneId: 'Asia/Tokyo' })
  await button(page, 'New schedule').click()
  const sheet = dialog(page, 'New schedule')
  await sheet.getByLabel('Message').pressSequentially('tidy up')
  await sheet.getByLabel('Repeats').selectOption('Every week')
  await sheet.getByLabel('Time', { exact: true }).fill('07:30')
  await sheet
    .getByText(/^Mon.*7:30/)
    .first()
    .waitFor()
  await button(sheet, 'Add schedule').click()
  await page.getByRole('link', { name: /tidy up/ }).click()
  await page.getByRole('heading', { name: /Every Monday at 7:30/ }).waitFor()
  expect(await api.schedules.list({})).toMatchObject([
    { text: `@${handle} tidy up`, cron: '30 7 * * 1', timeZone: 'Asia/Tokyo' },
  ])

  await button(page, 'More actions').click()
  await page.getByRole('menuitem', { name: 'Run now' }).click()
  await page.getByText('Done', { exact: true }).waitFor()
  await page.getByRole('link', { name: `#${channel}` }).click()
  await page.getByRole('link', { name: 'Scheduled' }).waitFor()

  await api.channels.update({ channel, archived: true })
  await expect.poll(api.desk.list).toHaveLength(1)
  await api.channels.update({ channel, archived: false })
  await page.getByRole('link', { name: /^Desk/ }).click()
  await button(page, 'Resume').click()
  await expect.poll(() => api.schedules.list({})).toMatchObject([{ paused: null }])
})
