import { expect, onTestFinished, test } from 'vitest'
import { startGithub } from '../support/github.ts'
import { reply, scene, write } from '../support/scenes.ts'
import { button, composer, dialog, useApp } from './app.ts'

const start = useApp({ scripted: true })

test('a channel opens drafts, a branch is renamed, and a pasted pull request is continued', async () => {
  const forge = await startGithub()
  onTestFinished(forge.close)
  const { thorp, page, link } = await start()
  forge.signIn(thorp.home)
  const repo = thorp.makeRepo({ remote: await forge.createRepo('web') })
  const here = await scene(thorp, 'claude', { repo })
  await page.goto(await link(`/channels/${here.channel}`))
  await button(page, 'Channel settings').click()
  await dialog(page).getByText('Branches', { exact: true }).click()
  await page.getByLabel('Branch names').fill('feature/{title}')
  await page.getByRole('checkbox', { name: 'Open pull requests as drafts' }).check()
  await button(dialog(page), 'Save').click()
  await dialog(page).waitFor({ state: 'detached' })

  // With no key to sign with, the branch is not pushed yet.
  repo.git('config', 'commit.gpgSign', 'true')
  const { run } = await here.ask([write('a.txt'), reply('Done.', { title: 'Raise the limit' })])
  await page.getByText('feature/raise-limit').first().waitFor()
  await button(page, 'Rename the branch').click()
  await dialog(page).getByRole('textbox').fill('feature/WEB-7')
  await button(dialog(page), 'Save').click()
  await dialog(page).waitFor({ state: 'detached' })
  repo.git('config', 'commit.gpgSign', 'false')
  await page.goto(`${thorp.url}/desk`)
  await button(page, 'Try again').click()
  await expect.poll(() => thorp.api.desk.list()).toEqual([])
  const [{ head, html_url: url }] = await forge.listPulls('web')
  expect(head.ref).toBe('feature/WEB-7')

  await page.goto(`${thorp.url}/channels/${here.channel}`)
  await composer(page).fill(`@${here.handle} look at ${url} ${thorp.models.script([reply('Fine.')])}`)
  await page.getByRole('checkbox', { name: 'Continue pull request #1' }).check()
  await button(page, 'Ready for review').click()
  await button(page, 'Merge').waitFor()
  await composer(page).press('Enter')
  expect((await here.nth(2)).taskId).toBe(run.taskId)
})
