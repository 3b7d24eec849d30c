import { afterAll, beforeAll, expect, test } from 'vitest'
import { startGithub } from '../support/github.ts'
import { reply, scene, write } from '../support/scenes.ts'
import { button, dialog, useSharedApp } from './app.ts'

const app = useSharedApp({ scripted: true })
let forge
beforeAll(async () => {
  forge = await startGithub()
})
afterAll(() => forge.close())

test('ten tasks go from the board to merged by keyboard', async () => {
  const { thorp } = app
  forge.signIn(thorp.home)
  const here = await scene(thorp, 'claude', { repo: thorp.makeRepo({ remote: await forge.createRepo('ten') }) })
  const numbers = Array.from({ length: 10 }, (_, index) => index + 1)
  const runs = []
  for (const n of numbers) {
    await thorp.api.channels.update({ channel: here.channel, draft: n === 5 })
    runs.push((await here.ask([write(`${n}.txt`, `line of ${n}\n`), reply('Done.', { title: `Add ${n}` })])).run)
  }
  expect((await forge.listPulls('ten')).filter(({ draft }) => draft)).toHaveLength(1)
  async function check(state) {
    const text = thorp.models.script([reply('The runner was down.')])
    await forge.setCheck('ten', runs[9].publication.commit, { name: 'unit', state, text })
    await thorp.api.pulls.refresh(runs[9])
  }
  await check('failed')

  const page = await app.visit('/village')
  const { keyboard } = page
  const rows = (name) => page.getByRole('region', { name, exact: true }).getByRole('listitem')
  const counted = (name, count) => expect.poll(() => rows(name).count()).toBe(count)
  await page.getByRole('link', { name: '9 tasks are ready to review' }).waitFor()
  await keyboard.press('b')
  await counted('Ready to review', 9)
  expect(await rows('Needs you').innerText()).toMatch(/Add 10.*@claude.*\+1 −0.*#10.*1 check failed.*Hand to @claude/s)

  await keyboard.press('f')
  await keyboard.type('ADD #10')
  await counted('Ready to review', 0)
  await keyboard.press('Enter')
  await keyboard.press('a')
  expect(await here.nth(11)).toMatchObject({ taskId: runs[9].taskId })
  await check('passed')
  await counted('Ready to review', 1)
  await button(page, 'Clear').press('Enter')
  await counted('Ready to review', 10)

  async function shows(n, text = `line of ${n}`) {
    await page.getByRole('heading', { level: 1, name: `Add ${n}`, exact: true }).waitFor()
    await page.getByText(text).first().waitFor()
  }
  async function merge(n) {
    await button(page.getByRole('main'), 'Merge').first().waitFor()
    await keyboard.press('m')
    await dialog(page, `Merge pull request #${n}`).getByRole('radio').waitFor()
    await keyboard.press('m')
  }
  await keyboard.press('Enter')
  await shows(1)
  await page.getByRole('textbox', { name: 'Ask @claude for changes' }).waitFor()
  await keyboard.press('r')
  await keyboard.insertText(`Shorter ${thorp.models.script([write('1.txt', 'the first\n'), reply('Shortened.')])}`)
  await keyboard.press('Enter')
  await shows(2)
  expect(await here.nth(12)).toMatchObject({ taskId: runs[0].taskId, state: 'done' })
  await thorp.api.pulls.refresh(runs[0])
  for (const n of numbers.slice(1)) {
    await shows(n)
    await merge(n)
  }
  await shows(1, 'the first')
  await merge(1)

  await counted('Done', 10)
  expect(await rows('Done').filter({ hasText: 'Merged' }).count()).toBe(10)
  here.repo.git('fetch', 'origin')
  expect(
    here.repo
      .git('show', ...numbers.map((n) => `origin/main:${n}.txt`))
      .trim()
      .split('\n'),
  ).toEqual(['the first', ...numbers.slice(1).map((n) => `line of ${n}`)])
})
