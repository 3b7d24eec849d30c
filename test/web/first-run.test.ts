import { renameSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { reply } from '../support/scenes.ts'
import { makeRepo } from '../support/scratch.ts'
import { button, composer, isFocused, message, useApp } from './app.ts'

const start = useApp()

test('a link signs in once, and a spent one is ignored by a browser that is signed in', async () => {
  const { page, newPage, link, thorp } = await start()
  await page.goto(thorp.url)
  await page.getByRole('heading', { name: 'Sign in from your terminal' }).waitFor()

  const url = await link('/desk')
  await page.goto(url)
  await page.getByText('Nobody is waiting').waitFor()
  expect(page.url()).toBe(`${thorp.url}/desk`)

  await page.goto('about:blank')
  await page.goto(url)
  await page.getByText('Nobody is waiting').waitFor()

  const stranger = await newPage()
  await stranger.goto(url)
  await stranger.getByRole('heading', { name: 'This link no longer works' }).waitFor()
  expect(await stranger.locator('code').innerText()).toBe('thorp open')

  await page.evaluate(() => localStorage.setItem('thorp.token', 'made-up'))
  await page.reload()
  await page.getByRole('heading', { name: 'Sign in from your terminal' }).waitFor()
})

test('the first run leads from a browsed folder to the first reply', async () => {
  const { thorp, page, link } = await start()
  makeRepo(join(thorp.home, 'code/Café Menu.js'), thorp.env)
  await page.goto(await link())

  await page.getByRole('textbox', { name: 'Repository' }).fill('~/code')
  await page.getByText('is not in a Git repository').waitFor()
  await button(page, 'code').click()
  await page.getByRole('textbox', { name: 'Repository' }).fill(`${thorp.home}/code/`)
  await button(page, 'Café Menu.js Git').press('Enter')
  await page.getByText('Branches start from').waitFor()
  expect(await isFocused(button(page, 'Café Menu.js Git'))).toBe(true)
  await button(page, 'Create #café-menu.js with @claude').click()

  await expect.poll(() => composer(page).inputValue()).toBe('@claude ')
  await expect.poll(() => isFocused(composer(page))).toBe(true)
  await page.keyboard.type(`hello ${thorp.models.script([reply('Hello from the worktree.')])}`)
  await page.keyboard.press('Enter')
  await message(page, 'Hello from the worktree.').waitFor()

  await page.reload()
  await message(page, 'Hello from the worktree.').waitFor()
  await page.goto(`${thorp.url}/no/such/page`)
  await page.getByRole('heading', { level: 1, name: 'café-menu.js' }).waitFor()
})

test('a missing CLI is greyed out and a signed-out one shows how to sign in, until a new check finds them', async () => {
  const { thorp, page, link } = await start({
    before({ bin, env }) {
      renameSync(join(bin, 'codex'), join(bin, 'codex.away'))
      delete env.ANTHROPIC_API_KEY
    },
  })
  await page.goto(await link())
  expect(await page.getByRole('radio', { name: 'Codex not installed' }).isDisabled()).toBe(true)
  await page.getByRole('radio', { name: 'Claude Code signed out' }).waitFor()
  const [claude, codex] = (await thorp.api.hosts.detect()).providers
  await page.getByText(claude.signInCommand, { exact: true }).waitFor()
  await page.getByText(codex.installCommand, { exact: true }).waitFor()

  renameSync(join(thorp.bin, 'codex.away'), join(thorp.bin, 'codex'))
  await button(page, 'Check again').click()
  expect(await page.getByRole('radio', { name: 'Codex ready' }).isChecked()).toBe(true)

  await thorp.api.channels.create({ name: 'general', repo: thorp.makeRepo().path })
  await thorp.api.agents.add({ channel: 'general', provider: 'claude' })
  await composer(page).fill('@claude are you there?')
  await page.getByText('@claude cannot start. Claude Code is signed out.').waitFor()
})

test('with no CLI ready the first run offers the demo, which says that it is one', async () => {
  const { thorp, page, link } = await start({
    before({ bin }) {
      for (const name of ['claude', 'codex']) renameSync(join(bin, name), join(bin, `${name}.away`))
    },
  })
  await page.goto(await link())
  const offer = page.getByRole('region', { name: 'Demo' })
  await offer.waitFor()
  expect(await page.getByRole('radio').count()).toBe(2)
  await button(offer, 'Try the demo').click()
  await page.getByText('This is a demo with scripted agents.').waitFor()
  await composer(page).waitFor()
  expect(new URL(page.url()).origin).not.toBe(thorp.url)
  expect(await thorp.api.channels.list()).toEqual([])
})
