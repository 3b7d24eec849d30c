import { join } from 'node:path'
import { expect, test } from 'vitest'
import { inBackground } from '../support/keeper.ts'
import { gate, reply, write } from '../support/scenes.ts'
import { gitIn, makeBareRemote, writeFiles } from '../support/scratch.ts'
import { button, composer, isFocused, message, send, thread, useApp } from './app.ts'

const start = useApp()
const card = (scope) => scope.getByRole('region', { name: /^Run of/ })

test('a question in a closed thread shows in the channel, and an answer at the desk clears it everywhere', async () => {
  const { thorp, page, enter, post } = await start()
  await enter({ agents: [{ provider: 'claude' }] })
  const script = thorp.models.script([
    { ask: { question: 'Which store?', options: ['SQLite', 'Files'] } },
    reply('Understood.'),
  ])
  await post(`@claude pick one ${script}`, (await post('Storage')).id)
  await page.getByRole('link', { name: '@claude is waiting in a thread' }).waitFor()
  await message(page, 'Storage').getByText('@claude needs an answer').waitFor()

  await page.getByRole('link', { name: 'Desk 1' }).click()
  await page.getByRole('radio', { name: 'SQLite' }).check()
  await page.getByLabel('Or write your own answer').fill('A ledger on paper')
  await button(page, 'Send answer').click()
  await page.getByText('Nobody is waiting').waitFor()

  await page.getByRole('link', { name: 'general' }).click()
  await page.getByRole('link', { name: '2 replies' }).click()
  await message(thread(page), 'Understood.').waitFor()
  const [told] = thorp.models.requests('claude').at(-1).toolResults
  expect(told).toContain('A ledger on paper')
  expect(told).not.toContain('SQLite')
  expect(await page.title()).toBe('#general · Thorp')
})

test('an edit is shown as its diff, and a denied one is not made', async () => {
  const { thorp, page, enter } = await start()
  await enter({ agents: [{ provider: 'claude' }] })
  await send(
    composer(page),
    `@claude ${thorp.models.script([write('notes.txt', 'safe\u202etext\n'), reply('Left as it was.')])}`,
  )
  await card(page).getByRole('region', { name: 'Diff' }).getByText('safe⟨U+202E⟩text').waitFor()
  await button(card(page), 'Deny').click()
  await page.getByText('@claude finished').waitFor()
  expect(await thorp.api.runs.list({})).toMatchObject([{ publication: { state: 'none' } }])
})

test('the card says what a run waits for in the background, and the thread what was stopped', async () => {
  const { thorp, page, enter, post } = await start()
  await enter({ agents: [{ provider: 'claude', permissions: 'run' }] })
  const commands = [inBackground('sleep 600'), inBackground('until [ -e go ]; do sleep 0.1; done')]
  await post(`@claude test it ${thorp.models.script([...commands, { text: 'Waiting.' }, reply('They pass.')])}`)
  await card(page).getByRole('status').getByText('Waiting for background work').waitFor()
  await card(page).getByText('In the background: until [ -e go ]').waitFor()
  await card(page)
    .getByText(/^Waits until/)
    .waitFor()
  writeFiles((await thorp.api.runs.list({}))[0].worktree, { go: '' })
  await message(page, 'so it was stopped').getByText('sleep 600').waitFor()
})

test('a reply steers the run in its thread, or queues behind it and starts when that is stopped', async () => {
  const { thorp, page, enter, post } = await start()
  await enter({ agents: [{ provider: 'codex', permissions: 'run' }] })
  const working = gate()
  const first = await post(`@codex take your time ${thorp.models.script([working.step, { shell: 'sleep 600' }])}`)
  await working.reached
  await page.goto(`${thorp.url}/channels/general/threads/${first.id}`)
  const box = thread(page).getByRole('textbox')
  await box.fill('@codex leave the adapter alone')
  await thread(page).getByText('Steers @codex while it works').waitFor()
  await box.press('Enter')
  await thread(page).getByText('Sent to @codex').waitFor()
  working.open({ shell: 'true' })
  await thread(page).getByText('Read by @codex').waitFor()
  await card(thread(page)).getByText('sleep 600').waitFor()
  await card(thread(page)).getByText('Context 1% full').waitFor()

  await box.fill(`@codex and then this ${thorp.models.script([reply('Second done.')])}`)
  await button(thread(page), 'Queue instead').click()
  await thread(page).getByText('Waits until @codex has finished').waitFor()
  await page.keyboard.press('Enter')
  await thread(page).getByText('After the run of @codex on “@codex take your time').waitFor()

  await button(card(thread(page)).first(), 'Stop').click()
  await thread(page)
    .getByText(/^@codex was stopped · /)
    .waitFor()
  await message(thread(page), 'Second done.').waitFor()
  await expect.poll(() => thread(page).getByText('@codex finished').innerText()).toMatch(/ · \d+ tokens/)
})

test('a held push shows its findings, and goes out once approved', async () => {
  const { thorp, page, enter } = await start()
  const repo = await enter({ agents: [{ provider: 'claude', permissions: 'run' }] })
  const branches = () => gitIn(repo.remote, thorp.env)('branch', '--list', 'claude/*')
  const edit = { shell: 'mkdir -p .github/workflows && echo "on: push" > .github/workflows/ci.yml' }
  await send(composer(page), `@claude ${thorp.models.script([edit, reply('Added CI.')])}`)
  await card(page).getByText('.github/workflows/ci.yml').waitFor()
  await message(page, 'Added CI.').getByText('Push held for approval').waitFor()
  expect(branches()).toBe('')
  await button(card(page), 'Approve').click()
  await message(page, 'Added CI.').getByText('Pushed', { exact: true }).waitFor()
  expect(branches()).toContain('claude/')
})

test('a reply whose work got no further says why, and a retry publishes it', async () => {
  const { thorp, page, enter, post } = await start()
  const repo = await enter({ agents: [{ provider: 'claude', permissions: 'edit' }] })
  repo.git('remote', 'set-url', 'origin', join(thorp.dir, 'later.git'))
  const last = gate()
  await post(
    `@claude write it ${thorp.models.script([write('a.txt'), reply('Halfway.', { final: false }), last.step])}`,
  )
  await message(page, 'Halfway.').getByText('Progress').waitFor()
  await card(page).getByText('may be old').waitFor()
  await post('something in between')
  last.open(reply('Wrote it.'))
  const answer = message(page, 'Wrote it.')
  await answer.getByRole('button', { name: 'In reply to: @claude write it' }).waitFor()
  await answer.getByText('Saved on its branch').waitFor()

  makeBareRemote(join(thorp.dir, 'later.git'), thorp.env)
  repo.git('push', '-q', 'origin', 'main')
  await button(answer, 'Try again').click()
  await answer.getByText('Pushed', { exact: true }).waitFor()
  await answer.getByText('Open the pull request yourself.').waitFor()
  expect(await button(answer, 'Try again').count()).toBe(0)
})

test('the viewer of a large diff draws only what is in view', async () => {
  const { thorp, page, enter, post } = await start()
  await enter({ agents: [{ provider: 'codex', permissions: 'edit' }] })
  const lines = Array.from({ length: 20_000 }, (_, n) => `row ${n + 1}.`)
  await post(`@codex ${thorp.models.script([write('rows.txt', lines.join('\n')), reply('Done.')])}`)
  await button(page, 'View diff').click()
  const diff = page.getByRole('region', { name: 'Diff' })
  await diff.getByRole('heading', { name: 'rows.txt +20,000 −0' }).waitFor()
  expect(await diff.locator('p').count()).toBeLessThan(200)
  await diff.evaluate((list) => list.scrollTo(0, list.scrollHeight))
  await diff.getByText('row 19990.').waitFor()
})

test('a resident agent reads as open and waiting once it has answered', async () => {
  const { page, enter } = await start()
  await enter({ agents: [{ provider: 'claude', memory: 'resident' }] })
  const rail = page.getByRole('region', { name: 'Agents that can act here' })
  await rail.getByText('Wakes when mentioned').waitFor()
  await send(composer(page), '@claude hello')
  await expect.poll(() => rail.innerText()).toContain('Open and waiting — remembers this conversation')
})

test('a failed run leaves a notice with its cause', async () => {
  const { thorp, page, enter } = await start()
  await enter({ agents: [{ provider: 'claude' }] })
  await send(composer(page), `@claude ${thorp.models.script([{ status: 400, noCredit: true }])}`)
  await page.getByText(/^@claude failed · /).waitFor()
  expect(await page.getByRole('article', { name: 'Thorp' }).innerText()).toMatch(/credit/i)
  expect(await page.getByRole('log').innerText()).not.toContain('$0')
})

test('the sheet proposes a free handle, and edits the settings that it saved', async () => {
  const { thorp, page, enter } = await start()
  await enter({ agents: [{ provider: 'claude' }] })
  const radio = (name) => page.getByRole('radio', { name, exact: true })
  const saved = async () => (await thorp.api.agents.list({ channel: 'general' })).at(-1)

  await button(page, 'Add').click()
  await page.getByRole('menuitem', { name: 'A coding agent' }).click()
  await expect.poll(() => page.getByLabel('Handle').inputValue()).toBe('claude2')
  await radio('Stay open and remember').check()
  await page.getByLabel('Handle').fill('＠Claude')
  await page.getByText('The handle @claude is taken').waitFor()
  await page.getByLabel('Handle').fill('scout')
  await button(page, 'Add agent').click()
  await expect
    .poll(saved)
    .toMatchObject({ handle: 'scout', memory: 'resident', permissions: 'sandbox', unattended: false })
  await expect.poll(() => isFocused(button(page, 'Add'))).toBe(true)

  await button(page, 'Settings of @scout').click()
  await radio('Decide before it starts').check()
  await page.getByText('Model and instructions').click()
  await page.getByLabel('Standing instructions').fill('Be brief.')
  await button(page, 'Save').click()
  await expect
    .poll(saved)
    .toMatchObject({ handle: 'scout', permissions: 'sandbox', unattended: true, instructions: 'Be brief.' })
})
