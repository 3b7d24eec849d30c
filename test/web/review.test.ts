import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { reply, scene, write } from '../support/scenes.ts'
import { writeFiles } from '../support/scratch.ts'
import { outcomeOf } from '../support/team.ts'
import { useSharedApp } from './app.ts'

const app = useSharedApp({ scripted: true })

const code = (limit) =>
  Array.from({ length: 90 }, (_, n) => `export const step${n + 1} = retry('upload', ${n === 49 ? limit : n})\n`).join(
    '',
  )

test('a change of 500 files is reviewed by keyboard, and what is new since then stands apart', async () => {
  const { thorp } = app
  const repo = thorp.makeRepo({ files: { 'api/retry.ts': code(3), 'private.txt': 'unchanged' } })
  const { ask, history } = await scene(thorp, 'claude', { repo })
  const { run } = await ask([write('api/retry.ts', code(5)), reply('Done.')])
  const { taskId: id } = run
  const { worktree } = await thorp.api.tasks.get({ id })
  const many = Array.from({ length: 497 }, (_, n) => [`src/part-${n % 20}/file-${n}.ts`, code(n)])
  writeFiles(worktree, { ...Object.fromEntries(many), 'api/yarn.lock': 'locked\n' })
  writeFileSync(
    join(worktree, 'api/dot.gif'),
    Buffer.from('R0lGODlhAQABAIAAAP8AAAAAACH5BAAAAAAALAAAAAABAAEAAAICRAEAOw==', 'base64'),
  )

  const page = await app.visit(`/tasks/${id}?tab=changes`)
  const diff = page.getByRole('region', { name: 'Diff' })
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  await page.getByText('0 of 500 viewed').waitFor()
  await expect.poll(() => diff.getByRole('img', { name: /^After/ }).evaluate((image) => image.naturalWidth)).toBe(1)
  expect(await diff.locator('[data-changed]').allInnerTexts()).toEqual(['3', '5'])
  await diff.getByText('This file is generated.').waitFor()
  expect(await diff.locator('p').count()).toBeLessThan(200)

  await press(']', 'j', 'o')
  await diff.getByText('26 unchanged lines').waitFor()
  await press('s', '.', 'Shift+J', 'Shift+J', 'c')
  await page.keyboard.type(`Why five? ${thorp.models.script([write('api/retry.ts', code(6)), reply('Six.')])}`)
  await diff.getByText('Lines 50 to 52').waitFor()
  await press('Escape', 'v', 'v')
  await page.getByText('2 of 500 viewed').waitFor()

  // The patch has no room for the last files.
  await press('f')
  await page.keyboard.type('PART-9/file-9.')
  await press('Enter')
  await diff.getByText("step1 = retry('upload', 0)").waitFor()
  await page.getByRole('textbox', { name: 'Filter files' }).fill('')
  await press('Enter', 'Control+Enter')
  await expect.poll(async () => (await history()).at(-1).text).toBe('Six.')
  expect((await history()).at(-2).text).toContain('`api/retry.ts:50-52`\n\n```diff\n+export const step50')

  await page.reload()
  await page.getByText('1 of 500 viewed').waitFor()
  await press('l')
  await page.getByText('0 of 1 viewed').waitFor()
  expect(await diff.locator('[data-changed]').allInnerTexts()).toEqual(['5', '6'])

  const { range } = await thorp.api.tasks.diff({ id })
  const read = (more) =>
    outcomeOf(thorp.api.pulls.diffFile({ id, range, path: 'api/retry.ts', part: 'after', ...more }))
  expect([await read({ path: 'private.txt' }), await read({ range: 'HEAD~..HEAD' })]).toEqual(
    Array(2).fill('diffUnknown'),
  )
})
