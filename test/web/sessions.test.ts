import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { personAt } from '../support/external-machine.ts'
import { trustFolders } from '../support/models.ts'
import { gate, reply, scene } from '../support/scenes.ts'
import { makeRepo, writeFiles } from '../support/scratch.ts'
import { button, dialog, isFocused, PHONE, send, sidebar, useSharedApp } from './app.ts'

let person
const app = useSharedApp({
  before(machine) {
    person = personAt(machine)
  },
})
afterAll(() => person?.close())

const list = (page) => page.getByRole('complementary', { name: 'Sessions', exact: true })
const panel = (page) => page.getByRole('complementary', { name: 'Session', exact: true })
const row = (page, text) => list(page).getByRole('link').filter({ hasText: text })
const tab = (page, name) => panel(page).getByRole('tab', { name }).click()
const state = (page, text) => panel(page).getByRole('status').filter({ hasText: text }).waitFor()
const screen = (page) => page.locator('.xterm-rows').innerText()
const script = (steps) => app.thorp.models.script(steps)

/** A terminal session of Claude Code, which ends with the test. */
async function terminal(steps) {
  const { sessions } = app.thorp.api
  const buddy = await sessions.create({ folder: person.cwd, provider: 'claude', prompt: `go ${script(steps)}` })
  onTestFinished(() => sessions.stop({ id: buddy.id }))
  return buddy
}

async function choose(page, menu, item, role = 'menuitem') {
  await button(page, menu).click()
  await page.getByRole(role, { name: item, exact: true }).click()
}

test('a first-time user starts a terminal session, types into it, answers at the desk, stops and resumes it', async () => {
  const page = await app.visit('/')
  await page.getByRole('link', { name: 'Look around first' }).click()
  await list(page).getByText('Nobody is here yet').waitFor()
  await button(page, 'New session').click()
  await dialog(page)
    .getByLabel('First prompt')
    .fill(`hello ${script([{ text: 'At your service.' }])}`)
  // The prompt outlasts the sheet.
  await page.keyboard.press('Escape')
  await dialog(page).waitFor({ state: 'detached' })
  await button(page, 'New session').first().click()
  await dialog(page).getByRole('textbox', { name: 'Folder' }).fill(person.cwd)
  await button(dialog(page), 'Start session').click()
  await expect.poll(() => screen(page)).toContain('At your service.')
  await state(page, 'Resting')

  const marker = script([{ shell: 'touch typed.txt' }, { text: 'It is made.' }])
  await page.keyboard.type(marker)
  await expect.poll(() => screen(page)).toContain(marker)
  await page.keyboard.press('Enter')
  await page.keyboard.press('F6')
  expect(await isFocused(panel(page))).toBe(true)
  await sidebar(page).getByRole('link', { name: 'Desk 1' }).click()
  await page.getByRole('region', { name: 'Action required' }).getByText('touch typed.txt').waitFor()
  await button(page, 'Approve').click()
  const recent = page.getByRole('region', { name: 'Recent activity' })
  await recent.getByText('It is made.').click()

  await panel(page).getByRole('log').getByText('It is made.').waitFor()
  await tab(page, 'Changes')
  await panel(page).getByText('typed.txt').last().waitFor()
  await button(panel(page), 'Interrupt').click({ force: true })
  await page.getByRole('alert').getByText('nothing to interrupt').waitFor()
  await button(page.getByRole('alert'), 'Close').click()
  await tab(page, 'Terminal')
  await button(panel(page), 'Stop').click()
  await button(dialog(page), 'Stop session').click()
  await state(page, 'Done')
  await button(panel(page), 'Resume').click()
  await state(page, 'Resting')
  await expect.poll(() => screen(page)).toContain('It is made.')

  await app.thorp.api.sessions.stop({ id: page.url().match(/village\/([^?]+)/)[1] })
  await sidebar(page).getByRole('link', { name: 'Desk' }).click()
  await button(recent, 'Clear all').click()
  await recent.waitFor({ state: 'detached' })
})

test('a request puts its buddy first in line, and an answer there holds until the provider has moved on', async () => {
  const page = await app.visit('/village')
  const next = gate()
  const { id, name } = await terminal([{ shell: 'touch first.txt' }, next.step])
  const bubble = page.getByRole('region', { name: 'Number 1 in line' })
  await bubble.getByText('touch first.txt').waitFor()
  await row(page, name).getByText('Needs help').waitFor()

  await page.keyboard.press('n')
  await panel(page).getByRole('form').getByText('touch first.txt').waitFor()
  await page.keyboard.press('Escape')
  await expect.poll(() => isFocused(row(page, name))).toBe(true)

  // While the answer is kept from Thorp, the provider cannot have moved on.
  const answer = gate()
  await page.route('**/api/desk/answer', async (route) => route.continue(await answer.step()))
  await button(bubble, 'Approve').click()
  await answer.reached
  await bubble.getByText('Answer sent').waitFor()
  expect(await row(page, name).innerText()).toContain('Needs help')
  answer.open()
  await next.reached
  await bubble.waitFor({ state: 'detached' })
  await row(page, name).getByText('Working').waitFor()
  expect(existsSync(join(person.cwd, 'first.txt'))).toBe(true)

  await row(page, name).click()
  expect(page.url()).toContain(id)
  await button(panel(page), 'Interrupt').click()
  await state(page, 'Resting')
})

test('a session started elsewhere says where to answer, takes a message, hides, and is found and resumed once past', async () => {
  const page = await app.visit('/village')
  const tui = await person.claude()
  await tui.say(`outside ${script([{ shell: 'touch there.txt' }, { text: 'A pelican did it.' }])}`)
  await row(page, 'outside').click()
  await panel(page).getByText('Answer in the terminal or app that runs it').waitFor()
  expect(await button(page, 'Approve').count()).toBe(0)

  await button(panel(page), 'Remove from village').click()
  await list(page).getByLabel('Show hidden').waitFor()
  expect(await row(page, 'outside').count()).toBe(0)
  await sidebar(page).getByRole('link', { name: 'Desk 1' }).waitFor()
  await button(page, 'Undo').click()
  await row(page, 'outside').click()
  await tui.choose(/Do you want/, '\r')
  await panel(page).getByRole('log').getByText('A pelican did it.').waitFor()

  await panel(page).getByText('unofficial protocol').waitFor()
  await send(panel(page).getByRole('textbox'), `and now ${script([{ text: 'Heard from afar.' }])}`)
  await panel(page).getByRole('list', { name: 'Messages from Thorp' }).getByText('Delivered').waitFor()
  await panel(page).getByRole('log').getByText('Heard from afar.').waitFor()
  await state(page, 'Resting')
  tui.kill()
  await state(page, 'Done')

  await button(panel(page), 'Close session').click()
  await list(page).getByRole('radio', { name: 'Past' }).check()
  await list(page).getByRole('searchbox').fill('pelican')
  await list(page).locator('mark').getByText('pelican').click()
  await button(panel(page), 'Resume').click()
  await expect.poll(() => screen(page)).toContain('Heard from afar.')
  await app.thorp.api.sessions.stop({ id: page.url().match(/village\/([^?]+)/)[1] })
})

test('a conversation that was never a buddy opens at a search’s match, is read to both ends, and resumes in another folder', async () => {
  const { home, api } = app.thorp
  const sessionId = '5d3a9c1e-7b2f-4e6a-9c0d-1f2e3a4b5c6d'
  const uuid = (index) => `00000000-0000-4000-8000-${String(index).padStart(12, '0')}`
  const lines = Array.from({ length: 500 }, (_, index) => {
    const [role, text] = [index % 2 ? 'assistant' : 'user', index === 250 ? 'Count the herons' : `Line ${index}.`]
    const message = { role, content: index % 2 ? [{ type: 'text', text }] : text }
    const links = { uuid: uuid(index), parentUuid: index ? uuid(index - 1) : null }
    return JSON.stringify({ type: role, message, ...links, sessionId, cwd: '/gone', timestamp: new Date() })
  })
  writeFiles(home, { [`.claude/projects/-gone/${sessionId}.jsonl`]: `${lines.join('\n')}\n` })
  await expect.poll(async () => (await api.search.find({ text: 'herons' })).hits).toHaveLength(1)

  const page = await app.visit('/search?q=herons')
  await page.getByRole('link', { name: /Claude Code.*herons/ }).click()
  const log = panel(page).getByRole('log')
  await log.locator('[aria-current]').getByText('Count the herons').waitFor()
  for (const [top, more, last] of [
    [0, 'Show earlier messages', 'Line 0.'],
    [1e6, 'Show later messages', 'Line 499.'],
  ]) {
    const scrollTo = (target) =>
      expect.poll(() => log.evaluate((it, top) => it.scrollTo(0, top), top).then(() => target.isVisible())).toBe(true)
    await scrollTo(button(log, more))
    await button(log, more).click()
    await button(log, more).waitFor({ state: 'detached' })
    await scrollTo(log.getByText(last))
  }

  await button(panel(page), 'Resume').click()
  await dialog(page).getByRole('textbox', { name: 'Folder' }).fill(person.cwd)
  await button(dialog(page), 'Resume').click()
  await expect.poll(() => screen(page)).toContain('Line 499.')
  await panel(page).getByText('Line 498.', { exact: true }).first().waitFor()
  await api.sessions.stop({ id: page.url().match(/village\/([^?]+)/)[1] })
})

test('spaces are created, arranged, renamed and deleted, and a project is renamed, moved and filtered', async () => {
  const { name } = await terminal([{ text: 'Ready.' }])
  const page = await app.visit('/village')
  async function enter(text) {
    await send(dialog(page).getByLabel('Name'), text)
    await dialog(page).waitFor({ state: 'detached' })
  }
  for (const space of ['Work', 'Play']) {
    await button(page, 'New space').click()
    await enter(space)
  }
  await choose(page, 'Options for my project é', 'Rename project')
  await enter('Lantern')
  await choose(page, 'Options for Lantern', 'Work', 'menuitemradio')
  await choose(page, 'Options for the space Play', 'Move up')
  await choose(page, 'Options for the space Play', 'Rename space')
  await enter('遊び')
  const headings = () => list(page).getByRole('heading').allInnerTexts()
  await expect.poll(headings).toEqual(['Sessions', '遊び', 'Work', 'Lantern'])

  await page.getByRole('combobox', { name: 'Space' }).selectOption('遊び')
  await expect.poll(headings).toEqual(['Sessions', '遊び'])
  // A session that is started here does not go to another space's project, and its own joins this one.
  await button(page, 'New session').click()
  await dialog(page).getByRole('textbox', { name: 'Folder' }).fill(app.thorp.bin)
  await button(dialog(page), 'Start session').click()
  await button(panel(page), 'Stop').click()
  await button(dialog(page), 'Stop session').click()
  await state(page, 'Done')
  await button(panel(page), 'Close session').click()
  await expect.poll(headings).toEqual(['Sessions', '遊び', 'bin'])
  await choose(page, 'Options for bin', 'Remove project')
  await button(dialog(page), 'Remove project').click()
  await expect.poll(headings).toEqual(['Sessions', '遊び'])
  await choose(page, 'Options for the space 遊び', 'Delete space')
  await button(dialog(page), 'Delete space').click()
  await expect.poll(headings).toEqual(['Sessions', 'Work', 'Lantern'])
  await row(page, name).waitFor()
})

test('a new request raises one notification across tabs and a count, and a failure waits only at the desk', async () => {
  const here = await scene(app.thorp, 'claude', { permissions: 'ask' })
  await here.ask([{ status: 500 }])
  const first = await app.visit('/desk', { permissions: ['notifications'] })
  const raised = []
  await first.context().exposeFunction('record', (title) => raised.push(title))
  await first.context().addInitScript(() => {
    window.Notification = class {
      static permission = 'granted'
      constructor(title) {
        window.record(title)
      }
      close() {}
    }
  })
  await first.reload()
  await first.getByText('Notifications are on').waitFor()
  const second = await first.context().newPage()
  await second.goto(`${app.thorp.url}/channels/${here.channel}`)
  await second.getByText('@claude failed').waitFor()
  expect(await second.getByText('Waiting for you').count()).toBe(0)
  expect(await second.getByRole('img', { name: 'An agent is waiting' }).count()).toBe(0)

  const asking = await here.mention([{ ask: { question: 'Which?', options: ['This', 'That'] } }, reply('Fine.')])
  for (const page of [first, second]) await expect.poll(() => page.title()).toMatch(/^\(2\) /)
  await expect.poll(() => second.locator('link[rel=icon]').getAttribute('href')).toContain('%3E2%3C')
  await expect.poll(() => raised).toEqual(['@claude needs you'])

  await button(first, 'Decline').click()
  await asking.ended()
  await button(first, 'Retry').click()
  await expect.poll(() => raised).toEqual(['@claude needs you', '@claude failed'])
  await expect.poll(() => button(first, 'Dismiss').count()).toBe(1)
  await button(first, 'Dismiss').click()
  await expect.poll(() => second.locator('link[rel=icon]').getAttribute('href')).toBe('/favicon.svg')
})

test('on a phone, a terminal’s menu is worked with the keys below it', async () => {
  const { id } = await terminal([{ shell: 'touch tapped.txt' }, { text: 'Tapped.' }])
  const page = await app.visit('/village', PHONE)
  await page.goto(`${app.thorp.url}/village/${id}?tab=terminal`)
  await expect.poll(() => screen(page)).toMatch(/❯\s1\./)
  await button(page, '↓').tap()
  await expect.poll(() => screen(page)).toMatch(/❯\s2\./)
  await button(page, '↑').tap()
  await expect.poll(() => screen(page)).toMatch(/❯\s1\./)
  await button(page, 'Enter').tap()
  await expect.poll(() => existsSync(join(person.cwd, 'tapped.txt'))).toBe(true)
})

test('a first prompt that was not delivered is shown whole, and can be resent or dismissed', async () => {
  const { api, dir, env } = app.thorp
  const folder = join(dir, 'untrusted')
  makeRepo(folder, env)
  const prompt = `${'Think this through with care. '.repeat(8)}\nThe last line ${script([{ text: 'Thought.' }])}`
  const { id } = await api.sessions.create({ folder, provider: 'claude', prompt })
  onTestFinished(() => api.sessions.stop({ id }))
  await api.sessions.send({ id, text: 'An afterthought' })
  await api.sessions.stop({ id })
  trustFolders(env, [person.cwd, folder])

  const page = await app.visit(`/village/${id}`)
  const lost = (text) =>
    panel(page).getByRole('listitem').filter({ hasText: 'Not delivered' }).filter({ hasText: text })
  await lost('afterthought').waitFor()
  await button(lost('afterthought'), 'Dismiss').click()
  await lost('afterthought').waitFor({ state: 'detached' })
  await button(lost('The last line'), 'Resend').click()
  await panel(page).getByRole('log').getByText('Thought.', { exact: true }).waitFor()
  expect(await lost('').count()).toBe(0)
})
