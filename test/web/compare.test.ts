import { expect, test } from 'vitest'
import { reply, scene, write } from '../support/scenes.ts'
import { button, composer, dialog, PHONE, useSharedApp } from './app.ts'

const app = useSharedApp({ scripted: true })

test('a comparison is one row on the board, shows both diffs, and publishes the chosen work', async () => {
  const { api, models, makeRepo } = app.thorp
  const { channel } = await scene(app.thorp, 'claude', { repo: makeRepo() })
  await api.agents.add({ channel, provider: 'codex', permissions: 'edit' })
  const script = models.script([({ provider }) => write('a.txt', `written by ${provider}\n`), reply('Done.')])
  const page = await app.visit(`/channels/${channel}`)
  await composer(page).fill(`@claude @codex write it ${script}`)
  await button(page, 'Compare').click()
  await composer(page).press('Enter')
  await page.getByRole('link', { name: /^Board/ }).click()
  const ready = page.getByRole('region', { name: 'Ready to review' })
  await button(ready, 'Compare').waitFor()
  expect(await ready.getByRole('listitem').count()).toBe(1)

  await button(page, 'Start reviewing').click()
  await page.getByRole('region', { name: '@codex' }).waitFor()
  await page.keyboard.press('d')
  for (const provider of ['claude', 'codex']) await page.getByText(`written by ${provider}`).waitFor()

  const phone = await app.visit(new URL(page.url()).pathname, PHONE)
  for (const name of ['@codex', 'Diffs']) await phone.getByRole('radio', { name }).check()
  await phone.getByText('written by codex').waitFor()

  await page.keyboard.press('2')
  await button(dialog(page, 'Choose the work of @codex?'), 'Choose').click()
  await page.waitForURL(/\/board\/task_/)
  await phone.getByRole('radio', { name: 'Replies' }).check()
  await phone.getByRole('region', { name: '@codex' }).getByText('Chosen').waitFor()
  expect(await api.tasks.list({})).toMatchObject([
    { state: 'done', change: { pushed: null } },
    { state: 'review', change: { pushed: expect.any(String) } },
  ])
})
