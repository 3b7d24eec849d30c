import { expect, test } from 'vitest'
import { gate, PROVIDERS, reply, scene, write } from '../support/scenes.ts'
import { button, message, PHONE, useSharedApp } from './app.ts'

const app = useSharedApp()
const transcript = (page) => page.getByRole('log', { name: 'Transcript' })
const tab = (page, name) => page.getByRole('tab', { name }).click()

test.for(PROVIDERS)('a run of %s can be watched, answered and read in full', async (provider) => {
  const { channel, handle, mention } = await scene(app.thorp, provider, { permissions: 'ask' })
  const last = gate()
  const run = await mention([
    { text: 'Looking **around**.', shell: 'echo "export const limit = 5" > limit.ts && echo "wrote $((1 + 1))"' },
    last.step,
  ])
  const page = await app.visit(`/channels/${channel}`)
  await page.getByRole('link', { name: 'Open run' }).click()
  await transcript(page).getByText('Looking around.').waitFor()
  await button(transcript(page), 'Approve').click()
  await transcript(page)
    .getByRole('button', { name: /^Done .*limit\.ts/ })
    .click()
  expect(await page.getByRole('region', { name: 'Input' }).innerText()).toContain('export const limit')
  expect(await page.getByRole('region', { name: 'Output' }).innerText()).toContain('wrote 2')

  await tab(page, 'Changes')
  await page.getByRole('region', { name: 'Diff' }).locator('.hljs-keyword', { hasText: 'export' }).waitFor()
  last.open(write('later.txt'))
  await app.thorp.api.desk.answer({ id: (await run.request()).id, answer: { type: 'approve' } })
  await page.getByRole('heading', { name: 'later.txt +1 −0' }).waitFor()

  await tab(page, 'Prompt')
  const given = await app.thorp.api.runs.given({ id: run.id })
  for (const [name, text] of Object.entries({ Brief: given.brief, Context: given.context, Request: given.request }))
    expect(await page.getByRole('region', { name }).locator('pre').textContent()).toBe(text)

  const { publication, base, session } = await run.ended()
  const details = page.getByRole('complementary', { name: 'Details' })
  for (const fact of [`@${handle}`, publication.branch, base.commit.slice(0, 7), session.model])
    await expect.poll(() => details.innerText()).toContain(fact)
  expect(await details.innerText()).toMatch(provider === 'claude' ? /Cost\s+\$0\.\d+/ : /Cost\s+Not known/)
})

test('the page follows an edit of its mention, and its deletion', async () => {
  const { api } = app.thorp
  const run = await (await scene(app.thorp, 'claude')).mention([reply('Done.')])
  const { mentionId: id } = await run.ended()
  const page = await app.visit(`/runs/${run.id}`)
  await page.getByRole('article').getByText('Done.').waitFor()
  await api.messages.edit({ id, text: 'The password is pears' })
  await page.getByRole('article').getByText('The password is pears').waitFor()
  await api.messages.delete({ id })
  await page
    .getByRole('article')
    .getByText(/was deleted/)
    .waitFor()
  expect(await page.getByText('pears').count()).toBe(0)
})

test('a sub-agent’s steps stand under its start, and fold with it', async () => {
  const { mention } = await scene(app.thorp, 'claude', { permissions: 'run' })
  const last = gate()
  const { id } = await mention([{ subagent: [{ shell: 'echo from-the-child' }, { text: 'Child done.' }] }, last.step])
  const page = await app.visit(`/runs/${id}`)
  const step = transcript(page).getByRole('button', { name: 'echo from-the-child' })
  await step.waitFor()
  await transcript(page).getByRole('button', { name: 'Sub-agent:' }).click()
  await step.waitFor({ state: 'detached' })
  last.open(reply('All done.'))
  await message(transcript(page), 'All done.').waitFor()
})

test('text shows while it is being written, and once when it is whole', async () => {
  const { mention } = await scene(app.thorp, 'claude')
  const step = gate()
  const { id } = await mention([step.step])
  const page = await app.visit('/desk')
  let socket
  await page.routeWebSocket('**/api/live*', (client) => {
    socket = client
    client.connectToServer()
  })
  await step.reached
  await page.goto(`${app.thorp.url}/runs/${id}`)
  await transcript(page).getByText('Working').waitFor()
  // A scripted model writes all at once, so the frame with half of its text is made here.
  const run = await app.thorp.api.runs.get({ id })
  const changes = [{ type: 'run', run: { ...run, session: { ...run.session, typing: 'Thinking al' } } }]
  socket.send(JSON.stringify({ type: 'changes', seq: 0, changes }))
  await transcript(page).getByText('Thinking al').waitFor()
  step.open({ text: 'Thinking aloud.', ...reply('Done.') })
  await message(page, 'Done.').waitFor()
  await expect.poll(() => transcript(page).getByText('Thinking al').allInnerTexts()).toEqual(['Thinking aloud.'])
})

test('a resident can be interrupted and a run stopped, and each retried', async () => {
  const { channel, handle, mention } = await scene(app.thorp, 'claude', { memory: 'resident', permissions: 'run' })
  let step = { shell: 'sleep 600' }
  const run = await mention([() => step])
  const page = await app.visit(`/runs/${run.id}`)
  const sleeping = transcript(page).getByRole('button', { name: /^In progress .*sleep 600/ })
  await sleeping.waitFor()
  await button(page, 'Interrupt').click()
  await message(page, `interrupted @${handle}`).waitFor()
  expect(await run.now()).toMatchObject({ state: 'stopped', session: { status: 'resting' } })

  await button(page, 'Retry').click()
  await sleeping.waitFor()
  expect(page.url()).not.toContain(run.id)
  await button(page, 'Stop').click()
  await message(page, `stopped @${handle}`).waitFor()

  step = reply('Third time.')
  await page.getByRole('main').getByRole('link', { name: channel }).click()
  await button(message(page, `stopped @${handle}`), 'Retry').click()
  await message(page, 'Third time.').waitFor()
  expect(await button(page, 'Retry').count()).toBe(0)
})

test('10,000 entries and 5,000 files are drawn only where they are in view', async () => {
  const { ask } = await scene(app.thorp, 'claude', { permissions: 'run', channel: { keepLocal: true } })
  const files = `node -e 'for (let n = 1; n <= 5000; n++) fs.writeFileSync("f" + n + ".ts", "export const n = " + n + "\\n")'`
  const { id } = await ask([{ shell: files }, reply('Wrote them.')])
  let linked
  app.seed((db) => {
    const insert = db.prepare('insert into entries (runId, type, at, event) values (?, ?, 0, ?)')
    const add = (event) => insert.run(id, event.type, JSON.stringify(event)).lastInsertRowid
    for (let n = 1; n <= 5000; n++) {
      add({ type: 'tool-started', tool: { id: `t${n}`, name: 'Read', summary: `f${n}.ts` } })
      const seq = add({ type: 'tool-ended', id: `t${n}`, ok: true, output: `content ${n}` })
      if (n === 4000) linked = seq
    }
  })
  const page = await app.visit(`/runs/${id}?entry=${linked}`)
  await page.locator('[aria-current]').getByText('content 4000').waitFor()
  expect(await transcript(page).getByRole('button').count()).toBeLessThan(80)
  await button(page, 'Jump to the end').click()
  await transcript(page).getByText('f5000.ts').waitFor()

  await tab(page, 'Changes')
  await page.getByText('5,000 files').waitFor()
  await page.getByLabel('Filter files').fill('f4321')
  await page.getByTitle('f4321.ts').click()
  await page.locator('.hljs-number', { hasText: '4321' }).waitFor()
  expect(await page.getByRole('region', { name: 'Diff' }).locator('p').count()).toBeLessThan(120)
})

test.for(['channel', 'run'])('a click on the %s’s page counts while its list follows new content', async (where) => {
  const { channel, mention } = await scene(app.thorp, 'claude', { permissions: 'ask' })
  const run = await mention([write('a.txt'), reply('Done.')], { text: 'line\n'.repeat(40) })
  await run.request()
  const page = await app.visit(where === 'run' ? `/runs/${run.id}` : `/channels/${channel}`, PHONE)
  await button(page, 'Approve').click({ trial: true })
  const { x, y, width, height } = await button(page, 'Approve').boundingBox()
  await page.getByRole('log').evaluate(async (log) => {
    let ticks = 0
    setInterval(() => log.scrollBy(0, ticks++ % 2 ? 1 : -1), 30)
    for (let n = 0; n < 3; n++) await new Promise((resolve) => log.addEventListener('scroll', resolve, { once: true }))
  })
  await page.mouse.click(x + width / 2, y + height / 2)
  await expect.poll(run.now).toMatchObject({ state: 'done' })
})
