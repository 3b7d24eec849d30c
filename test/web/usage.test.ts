import { existsSync } from 'node:fs'
import { expect, test } from 'vitest'
import { PRICED } from '../support/own-totals.ts'
import { gate, scene } from '../support/scenes.ts'
import { writeFiles } from '../support/scratch.ts'
import { button, dialog, useSharedApp } from './app.ts'

const app = useSharedApp()
const textOf = (page, name) => () => page.getByRole('region', { name, exact: true }).innerText()

test('the usage page follows spending live, marks estimates and unknowns, and keeps to its period', async () => {
  const page = await app.visit('/usage')
  await page.getByText('Nothing spent in this period').waitFor()
  const priced = await scene(app.thorp, 'codex', { model: PRICED.codex })
  const held = gate()
  const mention = await priced.mention([{ tool: 'channel_history' }, held.step])
  await expect.poll(textOf(page, 'By agent')).toMatch(/110 tokens\s+≈\$0\.00023/)
  held.open({ text: 'Done' })
  await mention.ended()

  const unpriced = await scene(app.thorp, 'codex', { model: 'home-made-7b' })
  await unpriced.ask([{ text: 'Done' }])
  await expect.poll(textOf(page, 'By channel')).toMatch(new RegExp(`${unpriced.channel}\\s+110 tokens\\s+Not known`))
  expect(await textOf(page, 'Total')()).toMatch(/≈\$0\.00046\+.*no known price/s)

  app.seed((db) => db.prepare('update spend set at = at - 3 * 86400000 where runId = ?').run(mention.id))
  await page.getByRole('radio', { name: 'Today' }).check()
  await expect.poll(textOf(page, 'Total')).toMatch(/Cost\s+Not known\s+Runs\s+1/)
  await button(page, 'Set a price').click()
  await dialog(page).getByLabel('Input', { exact: true }).fill('1000')
  await dialog(page).getByLabel('Output').fill('0')
  await button(dialog(page), 'Save').click()
  await expect.poll(textOf(page, 'Total')).toMatch(/Cost\s+≈\$0\.10\s/)
  await app.thorp.api.usage.removePrice({ model: 'home-made-7b' })
  await page.getByRole('radio', { name: '7 days' }).check()
  await page
    .getByRole('region', { name: 'Costliest runs' })
    .getByRole('link', { name: /≈\$0\.00046/ })
    .click()
  await expect.poll(textOf(page, 'Spending')).toContain('$0.00046 (estimate)')
})

test('a room’s rail follows its spend toward the budget, and says what the budget cannot count', async () => {
  const here = await scene(app.thorp, 'codex', { model: PRICED.codex, channel: { room: true, budgetUsd: 0.001 } })
  const page = await app.visit(`/channels/${here.channel}`)
  await expect.poll(textOf(page, 'Spending')).toMatch(/\$0\.00\s+Budget: \$0\.001/)
  await here.ask([{ tool: 'channel_history' }, { text: 'Done' }])
  await expect
    .poll(() => page.getByRole('progressbar', { name: 'Budget used' }).getAttribute('aria-valuenow'))
    .toBe('45')
  await page.getByRole('img', { name: 'Spending over time' }).waitFor()

  const { handle } = await app.thorp.api.agents.add({ channel: here.channel, provider: 'codex', model: 'home-made-7b' })
  await here.say(`@${handle} ${app.thorp.models.script([{ text: 'Done' }])}`)
  await expect.poll(textOf(page, 'Spending')).toMatch(/≈\$0\.00046\+.*does not count toward the budget/s)
})

test('the storage page removes what is idle, and says why the rest is kept', async () => {
  const { thorp } = app
  const repo = thorp.makeRepo()
  const start = () => thorp.cli('new', repo.path, '--provider', 'codex', '--worktree', '--detach')
  const [idle, busy] = [await start(), await start()]
  for (const { id } of [idle, busy]) await thorp.api.sessions.stop({ id })
  writeFiles(busy.cwd, { '<b>draft.txt': 'mine\n' })

  const page = await app.visit('/storage')
  await expect.poll(textOf(page, 'Can be removed')).toContain(idle.cwd)
  expect(await textOf(page, 'Kept')()).toMatch(/1 unsaved file.*<b>draft\.txt\s+It has changes that are in no commit/s)
  await button(page, 'Clean up').click()
  await button(dialog(page), 'Remove').click()
  await page.getByText(/^Removed 1 worktree/).waitFor()
  expect([idle.cwd, busy.cwd].map(existsSync)).toEqual([false, true])
  await expect.poll(() => button(page, 'Clean up').isDisabled()).toBe(true)
})
